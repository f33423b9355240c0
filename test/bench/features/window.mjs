import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { electronRuntime } from '../../../build/electron-runtime.mjs';
import { bundle } from '../../support/bundle.mjs';
import { appFolder } from '../contenders.mjs';
import { comeToRest } from './rest.mjs';
import { arm, callInPage, paintedAt, timingOf, watchStalls } from './stopwatch.mjs';
import { cleansers, countLines, rowChecks } from './work.mjs';

electronRuntime();
process.env.ASSAY_APP = appFolder;
const { App } = await import(pathToFileURL(await bundle(join(import.meta.dirname, '../../e2e/app.ts'), 'driver')));

/** A smaller import may end before Cancel can be pressed. */
const leastRowsToCancel = 500_000;
const rowNumber = '[role=grid][aria-busy=false] [role=rowheader]';
const sectionLabel = '[role=radiogroup] label';
const notice = '.mantine-Notification-root';
const formatted = (count) => count.toLocaleString('en-US');

export default async function session({ file, rows, folder, chosen, record }) {
  const app = new App(folder);
  const overview = { selector: '[role=group][aria-label=Rows]', text: formatted(rows) };
  const section = (name) => app.page.locator(sectionLabel, { hasText: name }).click();
  let datasetId;

  async function call(name, input) {
    const { value, failure } = await app.page.evaluate(callInPage, [name, input]);
    assert.ifError(failure);
    return value;
  }

  async function launch(name) {
    const start = Date.now();
    await app.launch();
    record(name, { seconds: ((await app.page.evaluate(paintedAt)) - start) / 1000 });
    await Promise.all([app.electron.evaluate(watchStalls), app.page.evaluate(watchStalls)]);
  }

  const expectSight = (name, sight) => app.page.evaluate(arm, { name, event: 'click', text: '', ...sight });
  async function recordSight(name) {
    const late = setTimeout(300_000, undefined, { ref: false }).then(() => assert.fail(`${name} never ended.`));
    const { from, to } = await Promise.race([app.page.evaluate(timingOf, name), late]);
    const main = await app.electron.evaluate((_, span) => globalThis.longestStall(...span), [from, to]);
    const renderer = await app.page.evaluate((span) => globalThis.longestStall(...span), [from, to]);
    record(name, { seconds: (to - from) / 1000, main, renderer });
  }
  async function time(name, act, sight) {
    await expectSight(name, sight);
    await act();
    await recordSight(name);
  }
  const press = (name) => () => app.button(name).click();
  const open = (tab) => () => app.openTab(tab);

  async function analyse(name, specs) {
    const checks = await call('checks.add', { datasetId, specs });
    const { length } = await call('analyses.list', { datasetId });
    await app.openTab('Checks');
    await section('Active');
    await time(name, press('Run checks'), { selector: sectionLabel, text: `^History ${length + 1}$` });
    const [{ countChecks }] = await call('analyses.list', { datasetId });
    assert.equal(countChecks.passed + countChecks.failed, specs.length);
    await call('checks.setStatus', { datasetId, checkIds: checks.map(({ id }) => id), status: 'archived' });
  }

  async function save(name, fileName, button) {
    const path = join(folder, fileName);
    await app.answerDialogs(path);
    await time(name, press(button), { selector: notice, text: `as .*${fileName}` });
    await app.button('Dismiss').last().click();
    return readFileSync(path);
  }

  const steps = {
    async grid() {
      await time('grid', open('Rows'), { selector: rowNumber, text: '^1$' });
      const middle = rows >> 1;
      await app.page.getByLabel('Go to row').fill(String(middle));
      const enter = () => app.page.keyboard.press('Enter');
      await time('grid: page', enter, { event: 'keydown', selector: rowNumber, text: `^${formatted(middle)}$` });
      await app.button('Filter order_id').click();
      await app.page.getByLabel('From').fill(String(middle + 1));
      await time('grid: filter', press('Apply'), {
        selector: '[aria-label="Rows shown"]',
        text: `^${formatted(rows - middle)} of`,
      });
      await app.button('Clear filters').click();
      await app.rowNumbers().getByText('1', { exact: true }).waitFor();
      const firstName = '[aria-busy=false] [aria-rowindex="2"] [aria-colindex="5"]';
      await time('grid: sort', press('Sort by last_name'), { selector: firstName, text: '^Al(al|ber)' });
    },
    checks: () => analyse('checks', rowChecks),
    cleansers: () => analyse('cleansers', cleansers),
    async inference() {
      await app.openTab('Checks');
      await app.button('Suggest…').click();
      const [panel, working] = ['[role=tabpanel]', 'button[data-loading]'];
      await time('inference', press('Suggest'), {
        after: `${panel} ${working}`,
        selector: `${panel}:not(:has(${working}))`,
      });
      assert.equal((await call('jobs.last', { match: { datasetId, type: 'inference' } })).status, 'succeeded');
    },
    problems: () => time('problems', open('Problems'), { selector: sectionLabel, text: '^Findings \\d' }),
    async duplicates() {
      await app.openTab('Problems');
      await time('duplicates', () => section('Exact duplicates'), {
        selector: '[role=tabpanel]',
        text: 'No two rows have the same',
      });
    },
    async 'fuzzy-duplicates'() {
      await app.openTab('Problems');
      await time('fuzzy-duplicates', () => section('Fuzzy duplicates'), {
        selector: sectionLabel,
        text: '^Fuzzy duplicates \\d',
      });
    },
    async 'k-means'() {
      await app.openTab('Relations');
      await section('Clusters');
      await time('k-means', press('Find clusters'), { selector: '[aria-label^="Clusters and"] canvas' });
    },
    async export() {
      await app.openTab('Export');
      assert.equal(countLines(await save('export', 'out.csv', /^Export all .* as CSV…/)), rows + 1);
    },
    async report() {
      await app.openTab('Export');
      await app.button('Make a report…').click();
      await app.page.getByText('Web page (HTML)', { exact: true }).click();
      assert.ok((await save('report', 'report.html', 'Save the report…')).includes('unit_price'));
    },
  };

  try {
    await launch('launch');
    await expectSight('first rows', { event: 'drop', selector: `table[aria-label=Preview] td, ${overview.selector}` });
    await expectSight('import', { event: 'drop', ...overview });
    await app.drop(file);
    await recordSight('first rows');
    await recordSight('import');
    [{ id: datasetId }] = await call('datasets.list', {});
    // At once, as a user might, while the work that follows an import is under way.
    if (chosen.includes('correlation'))
      await time('correlation', open('Relations'), { selector: '[aria-label$="heat map"] canvas' });
    await comeToRest(call, join(folder, 'workspace'));
    for (const name of chosen) await steps[name]?.();

    if (chosen.includes('import')) {
      if (rows >= leastRowsToCancel) {
        await app.drop(file);
        await setTimeout(700);
        const cancel = app.page.getByRole('main').getByRole('button', { name: /^Cancel/ });
        await time('cancel an import', () => cancel.click(), { selector: notice, text: 'was cancelled' });
      }
      // Assay starts on the dataset that was open last, which has to be another.
      await app.menu('Open the Sample');
      await app.page.getByRole('heading', { name: 'Sample orders', exact: true }).waitFor();
      await app.electron.close();
      await launch('launch with datasets');
      await time(
        'reopen',
        () =>
          app
            .datasets()
            .filter({ hasText: /^orders/ })
            .click(),
        overview,
      );
    }
    assert.deepEqual(app.errors, []);
  } finally {
    await app.electron?.close();
  }
}
