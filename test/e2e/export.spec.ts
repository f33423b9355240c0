import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app';
import { bills, field, importWithChecks, lines, pickRule, run, submit } from './checking';

async function save(app, button, name) {
  const path = join(app.folder, name);
  await app.answerDialogs(path);
  await app.button(button).click();
  await expect(app.page.getByText(`as ${path}.`)).toBeVisible();
  await app.button('Dismiss').last().click();
  return readFileSync(path);
}

test('a rule is written, tested, published and run, and its failing rows are exported byte for byte', async ({
  app,
}) => {
  await app.import('bills.csv', bills);
  await app.button('Rules').click();
  await app.button('New rule').click();
  await field(app, 'Name').fill('paid_within_bill');
  await app.button('Create').click();
  for (const [index, name] of ['billed', 'paid'].entries()) {
    if (index > 0) await app.button('Add an input').click();
    await field(app, `Name of input ${index + 1}`).fill(name);
    await field(app, `Type of input ${index + 1}`).selectOption('DECIMAL');
  }
  await field(app, 'Name of condition 1').fill('overpaid');
  await app.page
    .getByRole('group', { name: 'Condition 1', exact: true })
    .getByText('Expression', { exact: true })
    .click();
  await field(app, 'Expression of condition 1').fill('paid > billed');
  await field(app, 'billed, sample row 1').fill('10');
  await field(app, 'paid, sample row 1').fill('9');
  await expect(field(app, 'Outcome of row 1')).toHaveText('Valid Otherwise');
  await field(app, 'paid, sample row 1').fill('11');
  await expect(field(app, 'Outcome of row 1')).toHaveText('Invalid overpaid');
  await app.button('Publish').click();
  await expect(app.page.getByText('Published', { exact: true })).toBeVisible();

  await app.datasets().click();
  await app.openTab('Checks');
  await pickRule(app, 'paid_within_bill');
  await expect(field(app, 'paid (decimal)')).toHaveValue('paid');
  await submit(app);
  await run(app);
  await app.figure('Failing rows').getByRole('button').click();
  await expect(app.rowNumbers()).toHaveText(['2', '5']);

  await app.openTab('Export');
  await field(app, 'Include email').uncheck();
  await app.page.getByLabel(/^Include .*tag_value$/).check();
  await app.page.getByLabel(/^Name of .*tag_value$/).fill('finding');
  await app.button('Move paid').press('ArrowUp');
  await app.button('Move email').dragTo(app.button('Move name'));
  await expect(lines(app, 'Columns').first()).toHaveAttribute('aria-label', 'email');
  await field(app, 'Rows to export').selectOption('As in the Rows tab');
  await expect(app.page.getByRole('columnheader')).toHaveText(['name', 'paid', 'billed', 'finding']);
  const path = app.file('out.csv', ['to be replaced']);
  await app.answerDialogs(path);
  await app.button('Export 2 filtered rows as CSV…').click();
  await expect(app.page.getByText('An apostrophe guards 1 cell')).toBeVisible();
  expect(readFileSync(path, 'latin1')).toBe("name,paid,billed,finding\nBo,25,20,overpaid\n'=1+1,60,-5,overpaid\n");
});

test('the options reach the file, and a character that the set lacks is named', async ({ app }) => {
  await app.import('towns.csv', ['town,note', 'Zoë,=A1', 'Oslo,5 €']);
  await app.openTab('Export');
  await field(app, 'Encoding').selectOption('ISO-8859-1');
  await expect(app.page.getByRole('alert')).toContainText(/row 2/i);
  await field(app, 'Encoding').selectOption('UTF-8');
  await field(app, 'Delimiter').selectOption('Semicolon');
  await field(app, 'Quotes').selectOption('Every cell');
  await app.page.getByRole('checkbox', { name: 'Guard formulas' }).uncheck();
  expect(String(await save(app, 'Export all 2 rows as CSV…', 'all.csv'))).toBe(
    '"town";"note"\n"Zoë";"=A1"\n"Oslo";"5 €"\n',
  );

  await field(app, 'Include note').uncheck();
  await field(app, 'Encoding').selectOption('ISO-8859-1');
  expect((await save(app, 'Export all 2 rows as CSV…', 'latin.csv')).toString('latin1')).toBe(
    '"town"\n"Zoë"\n"Oslo"\n',
  );
  await field(app, 'Format').selectOption('Parquet');
  expect(String((await save(app, 'Export all 2 rows as Parquet…', 'all.parquet')).subarray(0, 4))).toBe('PAR1');
});

test('failing rows, the zip and a recipe are saved, and the recipe checks the next file', async ({ app }) => {
  await importWithChecks(app, ['{ rule: notNull, columns: [email] }', '{ rule: notNegative, columns: [billed] }']);
  await app.openTab('Export');
  const failures = String(await save(app, 'Export 2 failing rows…', 'failing.csv'))
    .trim()
    .split(/\r?\n/);
  expect(failures.slice(1)).toEqual([expect.stringMatching(/\b3,.*notNull/), expect.stringMatching(/\b5,.*-5/)]);
  expect(String(await save(app, 'Export the whole run as a zip…', 'run.zip'))).toContain('results/email[notNull].csv');
  await save(app, 'Save as a recipe…', 'monthly.yaml');
  const recipe = join(app.folder, 'monthly.yaml');

  await app.answerDialogs(app.file('april.csv', ['email,billed', 'a@example.com,-1', 'b@example.com,2']));
  await app.menu('Open with Settings');
  await app.button('Use a recipe…').waitFor();
  await app.answerDialogs(recipe);
  await app.button('Use a recipe…').click();
  await expect(app.page.getByText('monthly.yaml: 2 checks')).toBeVisible();
  await submit(app, 'Import');
  await expect(lines(app)).toContainText(['Passed', 'Failed']);
  await expect(app.figure('Score')).toHaveText('75');

  await app.import('may.csv', ['email,billed', 'a@example.com,1']);
  await app.drop(recipe);
  await submit(app, 'Apply and run');
  await expect(lines(app)).toContainText(['Passed', 'Passed']);
  await expect(app.datasets()).toHaveCount(3);
});
