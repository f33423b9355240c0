import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { historiesBy } from '../support/workspaces';
import { expect, root, test, type App } from './app';
import { choose, field, lines, run, section, submit } from './checking';
import { added, steps, switchOf } from './steps';
import { ask, atRest } from './tour';

const cities = ['Chicago', 'Houston', 'Phoenix'];

/** Every fiftieth row has a typo in `city`, and the last row repeats the first. */
function parcels(count: number) {
  const rows = Array.from({ length: count }, (_, index) => {
    const id = index + 1;
    return `${id},${id % 50 === 0 ? 'Chicxgo' : cities[id % 3]},${id % 2 ? 'large' : 'small'}`;
  });
  return ['id,city,size', ...rows, rows[0]];
}

const replace = (column: string, values: object) => ({ step: 'replace', column, values });
const upper = (column: string) => ({ rule: 'cleanse_text', columns: [column], params: { case: 'upper' } });

async function addSteps(app: App, ...given: object[]) {
  const [{ id: datasetId }] = await ask(app, 'datasets.list');
  await ask(app, 'steps.add', { datasetId, steps: given });
}

async function addChecks(app: App, ...specs: object[]) {
  const [{ id: datasetId }] = await ask(app, 'datasets.list');
  await ask(app, 'checks.add', { datasetId, specs });
}

const togglePanel = (app: App) => app.button(/^Steps \d+$/).click();

async function deliver(app: App, name: string, table: string[]) {
  await app.answerDialogs(app.file(name, table));
  await app.button('Import a new delivery').click();
  await expect(app.page.getByRole('main').locator('header').first()).toContainText(`${name} ·`);
}

async function fixTypos(app: App) {
  await app.openTab('Problems');
  await section(app, 'Findings').click();
  await app.page.getByRole('listbox', { name: 'Findings' }).getByText('Likely typo').click();
  await field(app, 'Fix all').check();
  await app.button(/^Fix \d/).dblclick();
  await added(app, 'in city').waitFor();
}

async function applyCleansers(app: App, action: string) {
  await app.openTab('Checks');
  await run(app);
  await app.button('Apply cleansed values…').click();
  await submit(app, action);
}

let countSaved = 0;

/** Saves a file with a button of the Export tab, and gives its path. */
async function save(app: App, button: RegExp, extension: string) {
  const path = join(app.folder, `saved ${++countSaved}.${extension}`);
  await app.openTab('Export');
  await app.answerDialogs(path);
  await app.page.getByRole('tabpanel').getByRole('button', { name: button }).click();
  await expect(app.page.getByText(`as ${path}.`)).toBeVisible();
  return path;
}

const saveRecipe = (app: App) => save(app, /^Save as a recipe/, 'yaml');
const exported = async (app: App) => readFileSync(await save(app, /^Export .* as CSV/, 'csv'), 'utf8');

function cleaned(app: App, file: string, recipe: string) {
  const out = join(app.folder, `cleaned ${++countSaved}.csv`);
  const command = ['clean', join(app.folder, file), '--recipe', recipe, '--out', out];
  execFileSync(process.execPath, [join(root, 'out/main/cli.js'), ...command]);
  return readFileSync(out, 'utf8');
}

test('an Undo removes only its own step, and the rest last through a reload, a restart and the next file', async ({
  app,
}) => {
  await app.import('parcels.csv', parcels(200));
  await togglePanel(app);
  await expect(app.region('Steps')).toContainText('No steps yet');
  await app.button('Find what to fix').click();
  await section(app, 'Exact duplicates').click();
  await app.button('Remove 1 surplus row').dblclick();
  await added(app, 'duplicate rows').waitFor();
  await fixTypos(app);
  await expect(steps(app)).toHaveText([/Remove duplicate rows.*1 row removed/, /in city.*4 cells changed/]);

  await added(app, 'duplicate rows').getByRole('button', { name: 'Undo' }).dblclick();
  await expect(app.page.getByRole('tab', { name: 'Rows 201' })).toBeVisible();
  await atRest(app);
  await expect(steps(app)).toHaveText([/Replace 1 value in city.*4 cells changed/]);
  await app.openTab('Checks');
  await expect(section(app, 'Active')).toHaveText('Active 0');
  await app.button('Add a check…').click();
  await field(app, 'Find a rule').fill('cleanse_cells');
  await expect(app.page.getByText('No rule matches.')).toBeVisible();

  await app.page.reload();
  await app.button('Steps 1').waitFor();
  await app.restart();
  await deliver(app, 'february.csv', parcels(300));
  await togglePanel(app);
  await expect(steps(app)).toHaveText([/6 cells changed/]);
  await expect(app.region('What changed since delivery 1 after 1 step')).toContainText(
    '100 rows added, 0 removed, 0 changed',
  );
  await steps(app).getByRole('button', { name: 'Replace 1 value in city' }).dblclick();
  await expect(app.page.getByRole('dialog').getByRole('cell')).toHaveText(['Chicxgo', 'Chicago']);
  await app.page.keyboard.press('Escape');
  expect(await exported(app)).not.toContain('Chicxgo');
});

test('January’s cleansing does not change how February’s decimal commas are read', async ({ app }) => {
  const invoice = (weight: (row: number) => string) => [
    'Pos;Gewicht',
    ...Array.from({ length: 40 }, (_, row) => `${row + 1};${weight(row)}`),
  ];
  const february = invoice((row) => (row < 30 ? `7,${501 + row}` : '2,5'));
  await app.import(
    'januar.csv',
    invoice((row) => `${row + 1},25`),
  );
  await addChecks(app, { rule: 'cleanse_number', columns: ['Gewicht'] });
  await applyCleansers(app, 'Add 1 step');
  const recipe = await saveRecipe(app);

  await deliver(app, 'februar.csv', february);
  const text = await exported(app);
  expect(text).toMatch(/^22[;,]7\.522\r?$/m);
  expect(cleaned(app, 'februar.csv', recipe)).toBe(text);
});

test('a fix and a cleanser replay in the order of the panel, from the command line and from a drop', async ({
  app,
}) => {
  await app.import('parcels.csv', parcels(200));
  await addChecks(app, upper('city'));
  await fixTypos(app);
  await applyCleansers(app, 'Add 1 step');
  const [text, recipe] = [await exported(app), await saveRecipe(app)];
  expect(text).toContain('50,CHICAGO,small');
  expect(cleaned(app, 'parcels.csv', recipe)).toBe(text);

  await app.drop(app.file('march.csv', parcels(200)), recipe);
  await expect(app.page.getByRole('heading', { name: 'march', exact: true })).toBeVisible();
  await expect(app.button('Steps 2')).toBeVisible();
  expect(await exported(app)).toBe(text);
});

test('a cleanser that was not applied is in neither the export nor the file of assay clean', async ({ app }) => {
  await app.import('parcels.csv', parcels(20));
  await addChecks(app, upper('city'));
  await app.openTab('Checks');
  await run(app);
  const text = await exported(app);
  expect(text.split(/\r?\n/, 2)).toEqual(['id,city,size', '1,Houston,large']);
  expect(cleaned(app, 'parcels.csv', await saveRecipe(app))).toBe(text);
});

test('the import report, a comparison and an earlier run tell the delivery from what its steps made', async ({
  app,
}) => {
  await app.import('parcels.csv', parcels(200));
  await addChecks(app, { rule: 'unique', columns: ['id'] });
  await app.openTab('Checks');
  await run(app);
  await addSteps(app, { step: 'deduplicate' });
  await expect(section(app, 'History')).toHaveText('History 2');
  await section(app, 'History').click();
  await lines(app, 'Runs').last().click();
  await expect(app.page.getByText(/on delivery 1, .* its rows do not open/)).toBeVisible();
  await lines(app).getByRole('button', { name: 'id is unique' }).click();
  const path = join(app.folder, 'failing.csv');
  await app.answerDialogs(path);
  await app.button('Export the rows that fail this check…').click();
  await expect(app.page.getByText(`Saved 2 failures as ${path}.`)).toBeVisible();

  await app.openTab('Overview');
  await expect(app.figure('Rows')).toHaveText('200');
  await expect(app.region('Import report')).toContainText('201 rows read from 202 lines');
  await app.openTab('Compare');
  await expect(app.region('Side by side').getByRole('rowheader')).toHaveText([
    'Old: delivery 1',
    'New: delivery 1 after 1 step',
  ]);
});

test('a recipe names its steps, and its import settings keep those that the dataset has', async ({ app }) => {
  await app.import('parcels.csv', parcels(200));
  await fixTypos(app);
  await app.drop(
    app.file('more.yaml', [
      'import: { encoding: windows-1252 }',
      'steps: [{ step: deduplicate }]',
      `checks: [${JSON.stringify(upper('size'))}]`,
    ]),
  );
  await expect(lines(app, 'Steps of the recipe')).toHaveText([/Remove duplicate rows/, /size/]);
  await submit(app, 'Apply and run');
  await togglePanel(app);
  await expect(steps(app)).toHaveText([/4 cells changed/, /1 row removed/, /200 cells changed/]);
  expect(await exported(app)).toContain('50,Chicago,SMALL');
});

test('accepted suggestions judge the cleansed table, and a rewritten format fails no row', async ({ app }) => {
  const days = Array.from({ length: 200 }, (_, row) => `${row + 1},${13 + (row % 15)}/0${1 + (row % 9)}/2025`);
  await app.import('visits.csv', ['id,visit_date', ...days]);
  await atRest(app);
  await addChecks(app, { rule: 'cleanse_date', columns: ['visit_date'] });
  await app.openTab('Checks');
  await section(app, 'Suggested').click();
  await app.button(/^Accept all/).click();
  await atRest(app);
  await applyCleansers(app, 'Add 1 step');
  await atRest(app);
  await run(app);
  await expect(app.figure('Failing rows')).toHaveText('0');
  expect(await exported(app)).toContain('1,2025-01-13');
});

test('a cleanser of a missing column is named and left out, and any other can be unticked', async ({ app }) => {
  await app.import('parcels.csv', parcels(20));
  await addChecks(app, upper('city'), upper('size'), upper('id'));
  await deliver(app, 'february.csv', ['id,city', 'a,Chicago']);
  await app.openTab('Checks');
  await run(app);
  await app.button('Apply cleansed values…').click();
  const dialog = app.page.getByRole('dialog');
  await expect(dialog.getByRole('listitem').first()).toContainText(/Left out.*size/);
  await dialog.getByRole('checkbox', { name: /\bid\b/ }).uncheck();
  await submit(app, 'Add 1 step');
  await app.openTab('Rows');
  await expect(app.page.getByRole('gridcell')).toHaveText(['a', 'CHICAGO']);
});

test('a rule’s new column is added once, in the window as by assay clean', async ({ app }) => {
  await app.drop(
    app.file('parcels.csv', parcels(20)),
    app.file('initial.yaml', [
      'rules:',
      '  - name: initial',
      '    inputs: [{ name: word, dataType: STRING }]',
      '    conditions: [{ name: empty, when: word IS NULL, result: INVALID }]',
      '    otherwise: VALID',
      "    outputs: [{ name: out_letter, expression: 'left(word, 1)' }]",
      'checks: [{ rule: initial, columns: [city], apply: false }]',
    ]),
  );
  await expect(app.figure('Passed')).toHaveText('1');
  await applyCleansers(app, 'Add 1 step');
  await atRest(app);
  const text = await exported(app);
  expect(text.split(/\r?\n/, 2)).toEqual(['id,city,size,out_letter', '1,Houston,large,H']);
  expect(cleaned(app, 'parcels.csv', await saveRecipe(app))).toBe(text);
});

test('fixes that release 0.1.0 never ran on a delivery wait until they are asked for', async ({ app }) => {
  await app.electron.close();
  rmSync(join(app.folder, 'workspace'), { recursive: true });
  historiesBy('0.1.0', { path: () => join(app.folder, 'workspace') });
  await app.launch();
  await app.datasets().filter({ hasText: 'awaiting fixes' }).click();
  await togglePanel(app);
  await expect(steps(app)).toHaveText([/Not run/, /Not run/]);
  await app.button('Run the steps').click();
  await expect(steps(app)).toHaveText([/in town.*changed/, /in carrier.*changed/]);
  await expect(app.button('Run the steps')).toHaveCount(0);
});

test('a step that does not fit is named on every tab, and one click leaves it out', async ({ app }) => {
  await app.import('parcels.csv', parcels(200));
  await addSteps(
    app,
    replace('size', { small: 'S' }),
    replace('size', { large: 'L' }),
    replace('city', { Chicxgo: 'Chicago' }),
  );
  await deliver(app, 'february.csv', ['id,city', '1,Chicxgo']);
  const alert = app.page.getByRole('main').getByRole('alert');
  for (const tab of ['Export', 'Rows']) {
    await app.openTab(tab);
    await expect(alert).toContainText(/Step 1 does not fit.*in size.*2 steps after it/);
  }
  await app.button('Show the steps').click();
  await expect(steps(app)).toHaveText([/Does not fit.*size/, /Waiting/, /Waiting/]);

  await app.button('Leave it out').dblclick();
  await atRest(app);
  await expect(steps(app)).toHaveText([/Switched off/, /Does not fit/, /Waiting/]);
  await app.button('Leave it out').click();
  await expect(alert).toHaveCount(0);
  await expect(app.cells(1)).toHaveText(['Chicago']);
});

test('the menu lists deliveries and no steps, and deleting a mistaken one keeps the steps', async ({ app }) => {
  await app.import('parcels.csv', parcels(200));
  await addSteps(app, replace('city', { Chicxgo: 'Chicago' }), { step: 'deduplicate' });
  await app.button('Steps 2').waitFor();
  await expect(app.button(/^Delivery \d/)).toHaveCount(0);
  await deliver(app, 'wrong.csv', ['name,age', 'Ann,41']);
  await app.button('Delivery 2 of 2').click();
  await expect(app.page.getByRole('menuitem')).toHaveText([/wrong\.csv/, /200 rows after 2 steps/, /^Delete/]);
  await choose(app, 'Delete delivery 2…');
  await submit(app, 'Delete');
  await expect(app.figure('Rows')).toHaveText('200');
  await expect(app.page.getByRole('main').getByRole('alert')).toHaveCount(0);
  await expect(app.button('Steps 2')).toBeVisible();
});

test('the verdict of an open run goes when its delivery is deleted', async ({ app }) => {
  await app.import('parcels.csv', parcels(20).slice(0, -1));
  await addChecks(app, { rule: 'unique', columns: ['id'] });
  await app.openTab('Checks');
  await run(app);
  await deliver(app, 'wrong.csv', parcels(30));
  await app.openTab('Checks');
  await section(app, 'History').click();
  await lines(app, 'Runs').filter({ hasText: 'Failed' }).click();
  await app.button('Back to all runs').waitFor();
  await app.button('Delivery 2 of 2').click();
  await choose(app, 'Delete delivery 2…');
  await submit(app, 'Delete');
  await expect(app.region('Verdict')).toContainText('Passed');
  await expect(lines(app, 'Runs').first()).toContainText('Passed');
  await expect(lines(app, 'Runs').filter({ hasText: 'Failed' })).toHaveCount(0);
});

test('the filter, the scroll and the open column outlast a step', async ({ app }) => {
  await app.import('parcels.csv', parcels(2000));
  await addSteps(app, replace('size', { small: 'small parcel' }));
  await togglePanel(app);
  await app.openTab('Columns');
  await app.column('size').getByRole('button').first().click();
  await app.openTab('Rows');
  await app.page.getByRole('main').getByRole('searchbox').fill('small');
  await expect(app.rowsShown()).toContainText('1,000 of');
  await app.cells(0).first().click();
  await app.page.keyboard.press('ControlOrMeta+End');
  await expect(app.rowNumbers().last()).toHaveText('2,000');

  await switchOf(app, 1).dblclick();
  await atRest(app);
  await expect(steps(app)).toHaveText([/Switched off/]);
  await expect(app.cells(2).last()).toHaveText('small');
  await expect(app.rowNumbers().last()).toHaveText('2,000');
  await expect(app.rowsShown()).toContainText('1,000 of');
  await app.openTab('Columns');
  await expect(app.column('size').getByRole('button').first()).toHaveAttribute('aria-expanded', 'true');
});

test('thirty steps with long names are worked from the keyboard in a small window', async ({ app }) => {
  const name = 'A_question_of_a_survey_'.repeat(12);
  await app.import('survey.csv', [name, ...Array.from({ length: 30 }, (_, row) => `answer ${row}`)]);
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1024, 700));
  await addSteps(app, ...Array.from({ length: 30 }, (_, row) => replace(name, { [`answer ${row}`]: `kept ${row}` })));
  await app.openTab('Rows');
  const { keyboard } = app.page;
  await app.button('Steps 30').press('Enter');
  await expect(app.button('Remove step 30')).toBeInViewport({ ratio: 1 });
  await expect(app.button('Save as a recipe…')).toBeInViewport({ ratio: 1 });

  for (const key of ['Home', 'Tab', 'ArrowDown', 'Space']) await keyboard.press(key);
  await expect(app.cells(0).nth(1)).toHaveText('answer 1');
  await expect(field(app, 'Run step 2')).toBeFocused();
  await atRest(app);
  for (const key of ['Space', 'Tab', 'Home']) await keyboard.press(key);
  await expect(app.cells(0).nth(1)).toHaveText('kept 1');

  await keyboard.press('Enter');
  await expect(app.button('Cancel')).toBeFocused();
  for (const key of ['Tab', 'Enter']) await keyboard.press(key);
  await expect(steps(app)).toHaveCount(29);
  await expect(app.cells(0).first()).toHaveText('answer 0');
  await expect(app.region('Steps')).toBeFocused();
  await keyboard.press('Escape');
  await expect(app.button('Steps 29')).toBeFocused();
});
