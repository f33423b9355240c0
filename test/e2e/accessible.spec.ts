import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, test, type App } from './app';
import { bills, choose, field, lines, pickRule, section, submit } from './checking';
import { ask, atRest } from './tour';

/** Audits what is on show, in light and in dark. A finding fails the test without ending it, so that all are listed. */
async function audit(app: App, where: string, part?: string) {
  const { page } = app;
  await atRest(app);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    // A colour half way through its transition is not the one to judge.
    await page.waitForFunction(() => document.getAnimations().length === 0);
    // Loading axe takes as long as an audit, so it is done once.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
    // Legacy mode opens no second page, which Electron would refuse.
    const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
    if (part) axe.include(part);
    // The two themes differ in nothing but colour.
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const findings = (await axe.analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect.soft(findings, `${where}, in ${colorScheme}`).toEqual([]);
  }
}

const auditScreen = (app: App, where: string) => audit(app, where, 'main');

async function auditDialog(app: App, where: string) {
  const dialog = app.page.getByRole('dialog');
  await expect(dialog).toHaveCSS('opacity', '1');
  await audit(app, where, '[role=dialog]');
  await app.page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
}

async function auditDialogs(app: App, ...buttons: string[]) {
  for (const button of buttons) {
    await app.button(button).first().click();
    await auditDialog(app, button);
  }
}

async function auditTabs(app: App, ...names: string[]) {
  for (const name of names) {
    await app.openTab(name);
    await auditScreen(app, name);
  }
}

async function auditSections(app: App, ...names: string[]) {
  for (const name of names) {
    await section(app, name).click();
    await auditScreen(app, name);
  }
}

test('the tabs and dialogs of a dataset have no serious fault of accessibility', async ({ app }) => {
  test.slow();
  const { page } = app;
  await audit(app, 'Welcome');
  await app.button('Try a sample').click();
  await app.figure('Rows').waitFor();
  await audit(app, 'Overview');
  await auditDialogs(app, 'Change…');
  await app.button('Dataset actions').click();
  await audit(app, 'Dataset actions', '[role=menu]');
  await choose(app, 'Delete…');
  await auditDialog(app, 'Delete');

  await app.openTab('Columns');
  await app.column('ship_date').getByRole('button').first().click();
  await auditScreen(app, 'Columns');

  await auditTabs(app, 'Problems');
  await app.page.getByLabel('Fix all').check();
  await app.button(/^Fix \d/).click();
  await app.button('Steps 1').click();
  await auditScreen(app, 'Steps');
  await app.button(/^Replace \d+ values? in/).click();
  await auditDialog(app, 'A step');
  await auditDialogs(app, 'Remove step 1');
  await app.button('Steps 1').click();
  await auditSections(app, 'Exact duplicates', 'Fuzzy duplicates');
  await auditDialogs(app, 'What was learnt');

  await app.openTab('Checks');
  await auditSections(app, 'Suggested');
  await app.button(/^Accept all/).click();
  await section(app, 'Active').click();
  await app.button('Run checks').click();
  await expect(app.figure('Failed')).toHaveText(/\d/);
  await page.getByRole('list', { name: 'Checks' }).getByRole('button', { expanded: false }).first().click();
  await auditSections(app, 'Active', 'History');
  await auditDialogs(app, 'Apply cleansed values…');
  await pickRule(app, 'between');
  await auditDialog(app, 'Add a check');

  await auditTabs(app, 'Rows');
  await app
    .button(/^Filter /)
    .first()
    .click();
  await auditDialog(app, 'Filter');

  await auditTabs(app, 'Relations');
  await app.region('Strongest pairs').getByRole('button').first().click();
  await auditDialog(app, 'Pair');
  await section(app, 'Clusters').click();
  await app.button('Find clusters').click();
  await app.button('Cluster 1').waitFor();
  await auditScreen(app, 'Clusters');

  await auditTabs(app, 'Compare', 'Export');
  await auditDialogs(app, 'Make a report…');

  await app.answerDialogs(app.file('other.csv', bills));
  await app.button('Import a new delivery').click();
  await app.button('Show the steps').click();
  await auditScreen(app, 'A step that does not fit');
  await app.button('Delivery 2 of 2').click();
  await audit(app, 'Deliveries', '[role=menu]');
});

test('the other screens and their dialogs have no serious fault of accessibility', async ({ app }) => {
  const open = async (screen) => {
    await app.button(new RegExp(`^${screen}`)).click();
    await auditScreen(app, screen);
  };
  await app.drop(app.file('empty.csv', []));
  await app.page.getByRole('main').getByRole('alert').waitFor();
  await audit(app, 'A failed import');

  await app.button('Import').click();
  await choose(app, 'Add a datastore');
  await auditDialog(app, 'Add a datastore');
  mkdirSync(join(app.folder, 'shop'));
  app.file('shop/bills.csv', bills);
  await ask(app, 'datastores.add', { name: 'Shop', connection: { kind: 'folder', path: join(app.folder, 'shop') } });
  await app.page.getByText('Shop', { exact: true }).click();
  await auditDialogs(app, 'Run a profile…');
  await app.button('Run a profile…').click();
  await submit(app, 'Run now');
  await app.button(/^Activity/).click();
  await app.openTab('Runs');
  await lines(app, 'Runs').getByRole('button', { expanded: false }).click();
  await app.button('Rerun').waitFor();
  await audit(app, 'Runs');
  await auditTabs(app, 'Schedules', 'Jobs', 'Notifications');
  await app.page.getByText('Shop', { exact: true }).first().click();
  await auditTabs(app, 'Datasets');

  await open('Rules');
  await app.button(/^Try /).first().click();
  await auditDialog(app, 'Try a rule');
  await app.button('New rule').click();
  await field(app, 'Name').fill('Amounts');
  await app.button('Create').click();
  await app.button('Publish').waitFor();
  await auditScreen(app, 'Rule editor');

  await open('Pipelines');
  await app.button('New pipeline').click();
  await app.button('Add a step').click();
  await expect(app.page.getByRole('dialog')).toHaveCSS('opacity', '1');
  await audit(app, 'New pipeline', '[role=dialog]');
  await app.page.keyboard.press('Escape');
  await expect(app.page.getByRole('dialog', { name: 'Discard your changes?' })).toHaveCSS('opacity', '1');
  await audit(app, 'Discard your changes?', '[role=dialog]');
  await app.button('Discard').click();

  await open('Settings');
  await auditDialogs(app, 'Add a user', 'Create a key');
});
