import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, root, test } from './app';
import { field, lines, section, submit } from './checking';
import { added, steps, switchOf } from './steps';
import { counting } from './tables';

const cities = ['Chicago', 'Houston', 'Phoenix'];
const sizes = ['small', 'large'];
const faults = {
  5: { city: 'Chicxgo' },
  9: { city: 'Houstn' },
  11: { city: 'Chicxgo' },
  20: { size: ' small' },
  30: { weight: '12 kg' },
  31: { weight: '14 kg' },
};

/** Rows 5, 9 and 11 have a typo in `city`, row 20 a stray space in `size`, and rows 30 and 31 a unit in `weight`. */
const parcels = [
  'id,city,size,weight',
  ...Array.from({ length: 200 }, (_, index) => {
    const id = index + 1;
    const row = { id, city: cities[id % 3], size: sizes[id % 2], weight: 10 + (id % 17), ...faults[id] };
    return Object.values(row).join(',');
  }),
];

const list = (app) => app.page.getByRole('listbox', { name: 'Findings' });
const findings = (app) => list(app).getByRole('option');
const open = (app, column) => findings(app).getByText(column, { exact: true }).click();

async function start(app, table = parcels) {
  await app.import('parcels.csv', table);
  await app.openTab('Problems');
}

test('findings show what differs, lead to their rows, are narrowed, and reopen with their dismissals', async ({
  app,
}) => {
  await start(app);
  await expect(findings(app)).toHaveCount(3);
  await open(app, 'size');
  await expect(lines(app, 'Suspects').locator('mark')).toHaveText(['·']);
  await open(app, 'city');
  await expect(lines(app, 'Suspects').locator('mark')).toHaveText(['x', 'a', 'o']);
  await lines(app, 'Suspects').getByRole('button', { name: '2', exact: true }).click();
  await expect(app.rowNumbers()).toHaveText(['5', '11']);
  await expect(app.page.getByText('city is exactly “Chicxgo”')).toBeVisible();
  await app.openTab('Problems');
  await findings(app).getByText('3 cells').click();
  await expect(app.rowNumbers()).toHaveText(['5', '9', '11']);

  await app.openTab('Problems');
  await field(app, 'Kind').selectOption('spaces');
  await expect(findings(app)).toHaveText([/^size/]);
  await field(app, 'Kind').selectOption('');
  await field(app, 'Column').selectOption('city');
  await app.button('Dismiss').click();
  await app.button('List all').click();
  await expect(findings(app)).toHaveCount(2);

  await app.restart();
  await app.openTab('Problems');
  await expect(findings(app)).toHaveCount(2);
  await section(app, 'Dismissed').click();
  await app.button('Bring back').click();
  await expect(section(app, 'Findings')).toHaveText('Findings 3');
  await app.button('Activity').click();
  await expect(app.page.getByRole('row', { name: /Look for problems/ })).toHaveCount(1);
});

test('fixes are accepted, undone and saved as a recipe, which assay clean replays', async ({ app }) => {
  await start(app);
  await app.button('Steps 0').click();
  await open(app, 'weight');
  await app.button('Fix 2 cells').click();
  // Two of the 800 cells were not numbers.
  await expect(app.region('Steps')).toContainText(/profile score 99\.7.*Result.*profile score 100/);
  await expect(findings(app)).toHaveCount(2);

  await open(app, 'size');
  await app.button('Fix 1 cell').click();
  await expect(added(app, 'in size')).toContainText('1 cell changed');
  await added(app, 'in size').getByRole('button', { name: 'Undo' }).click();
  await expect(steps(app)).toHaveText([/in weight.*2 cells changed/]);

  await open(app, 'city');
  await expect(field(app, 'Fix all')).not.toBeChecked();
  await expect(app.button('Fix 0 cells')).toBeDisabled();
  await field(app, 'Fix “Chicxgo”').check();
  await app.button('Fix 2 cells').click();
  await expect(steps(app)).toHaveText([/in weight/, /Replace 1 value in city.*2 cells changed/]);

  const [recipe, out] = [join(app.folder, 'parcels.yaml'), join(app.folder, 'clean.csv')];
  await app.answerDialogs(recipe);
  await app.button('Save as a recipe…').click();
  await expect(app.page.getByText('a recipe of 2 steps')).toBeVisible();
  const next = app.file('next.csv', ['id,city,size,weight', '1,Chicxgo, small,14 kg', '2,Houstn,large,11']);
  execFileSync(process.execPath, [join(root, 'out/main/cli.js'), 'clean', next, '--recipe', recipe, '--out', out]);
  expect(
    readFileSync(out, 'utf8')
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.replaceAll('"', '')),
  ).toEqual(['1,Chicago, small,14', '2,Houstn,large,11']);
});

test('findings are reviewed from the keyboard, and one becomes a check', async ({ app }) => {
  await start(app);
  const { keyboard } = app.page;
  await list(app).press('End');
  await expect(findings(app).last()).toHaveAttribute('aria-selected', 'true');
  await keyboard.press('ArrowUp');
  await expect(findings(app).nth(1)).toHaveAttribute('aria-selected', 'true');
  // Past the links to its rows and its column, and the strength of its evidence.
  for (let stops = 0; stops < 4; stops++) await keyboard.press('Tab');
  await expect(app.button(/^Fix \d/)).toBeFocused();
  await keyboard.press('Enter');
  await expect(findings(app)).toHaveCount(2);
  await expect(list(app)).toBeFocused();
  await app.button('Undo').press('Enter');
  await expect(findings(app)).toHaveCount(3);

  await open(app, 'city');
  await app.button('Make it a check…').click();
  await submit(app);
  await app.openTab('Checks');
  await expect(lines(app)).toHaveText([/city/]);
});

test('a clean table says that nothing looks wrong', async ({ app }) => {
  await start(app, counting(50));
  await expect(app.page.getByRole('heading', { name: 'Nothing looks wrong' })).toBeVisible();
});

test('a search is cancelled and started again, and hundreds of findings are drawn a few at a time', async ({ app }) => {
  const line = (cell) => Array.from({ length: 200 }, (_, column) => cell(column)).join(',');
  const rows = Array.from({ length: 60 }, (_, row) => line((column) => (row === column % 60 ? ' small' : 'small')));
  await start(app, [line((column) => `c${column}`), ...rows]);
  await app.page
    .getByRole('tabpanel')
    .getByRole('button', { name: /^Cancel/ })
    .click();
  await app.button('Start again').click();
  await expect(section(app, 'Findings')).toHaveText('Findings 200', { timeout: 60_000 });
  await list(app).press('End');
  await expect(list(app).locator('[aria-posinset="200"]')).toBeInViewport();
  expect(await findings(app).count()).toBeLessThan(40);

  // A search that ends while another version is in use must not take that version's findings for its own.
  const flip = async (state) => {
    await switchOf(app, 1).click();
    await expect(steps(app)).toContainText([state], { timeout: 60_000 });
  };
  await app.button('Steps 0').click();
  await app.button('Fix 1 cell').click();
  await expect(steps(app)).toHaveCount(1);
  await app.openTab('Columns');
  await flip('Switched off');
  await expect(app.button(/^Cancel: Look/)).toHaveCount(0, { timeout: 60_000 });
  await flip('1 cell changed');
  await app.openTab('Problems');
  await expect(section(app, 'Findings')).toHaveText('Findings 199');
});

/** 300 people. Rows 301 and 302 are row 1 again with a slip each, and rows 303 to 331 are rows 2 to 30. */
function people() {
  let seed = 7;
  const pick = (from, length) =>
    Array.from({ length }, () => from[(seed = (seed * 48271) % 2147483647) % from.length]).join('');
  const word = () => pick('abcdefghiklmnoprstuv', 8);
  const rows = Array.from({ length: 300 }, () => [word(), word(), word(), word(), pick('123456789', 9)]);
  const again = [0, ...Array(30).keys()].map((row, place) =>
    rows[row].map((text, column) => (column === place % 4 ? `${text}x` : text)),
  );
  return ['first,last,street,town,phone', ...[...rows, ...again].map((row) => row.join(','))];
}

test('fuzzy groups are reviewed, and only the rows that were agreed on are removed', async ({ app }) => {
  await start(app, people());
  await section(app, 'Fuzzy').click();
  await expect(app.button('Remove 31 rows')).toBeVisible();
  await field(app, 'Order of the groups').selectOption('row');
  const group = (row) => field(app, `Group of row ${row}`);
  await expect(group(1).locator('mark')).toHaveText(['x', 'x']);

  await app.button('What was learnt').click();
  await expect(field(app, 'Weights').getByRole('row', { name: /^street/ })).toContainText(/\+\d/);
  await app.page.keyboard.press('Escape');

  await app.button('Row 1 is no duplicate').click();
  await expect(field(app, 'Keep row 301')).toBeChecked();
  await field(app, 'Keep row 303').check();
  await group(3).getByRole('button', { name: 'Mark as not duplicates' }).click();
  await group(1).getByRole('button', { name: '3 rows' }).click();
  await expect(app.rowNumbers()).toHaveText(['1', '301', '302']);
  await app.openTab('Problems');
  await app.button('Next').click();
  await expect(group(30)).toBeAttached();
  await app.button('Remove 29 rows').click();
  await expect(app.page.getByText('29 rows removed.')).toBeVisible();
  await app.button('Undo').click();
  await expect(app.page.getByRole('tab', { name: 'Rows 331' })).toBeVisible();
  await app.button('Remove 29 rows').click();

  await expect(app.page.getByRole('tab', { name: 'Rows 302' })).toBeVisible();
  await app.openTab('Export');
  const path = join(app.folder, 'people.csv');
  await app.answerDialogs(path);
  await app.button('Export all 302 rows as CSV…').click();
  await expect(app.page.getByText(`as ${path}.`)).toBeVisible();
  const kept = people().filter((_, row) => (row <= 300 ? row !== 2 : [301, 303, 304].includes(row)));
  expect(readFileSync(path, 'utf8').trim().split(/\r?\n/)).toEqual(kept);
});

test('fuzzy duplicates are looked for again in chosen columns', async ({ app }) => {
  await start(app, people());
  await section(app, 'Fuzzy').click();
  await expect(app.button('Remove 31 rows')).toBeVisible();
  await app.button('Choose columns…').click();
  await app.page.getByRole('dialog').locator('input:not([type=hidden])').press('Backspace');
  await app.page.keyboard.press('Tab');
  await submit(app, 'Search again');
  await expect(app.page.getByRole('columnheader').last()).toHaveText('phone (not compared)');
});
