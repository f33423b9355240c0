import { expect, test } from './app';

const field = (within, label) => within.getByLabel(label, { exact: true });
const outcome = (app, row) => field(app.page, `Outcome of row ${row}`);
const condition = (app, place) => app.page.getByRole('group', { name: `Condition ${place}`, exact: true });
const cell = (app, name, row) => field(app.page, `${name}, sample row ${row}`);

async function newRule(app, name, inputs) {
  await app.button('Rules').click();
  await app.button('New rule').click();
  await field(app.page, 'Name').fill(name);
  await app.button('Create').click();
  for (const [index, [input, type]] of Object.entries(inputs).entries()) {
    if (index > 0) await app.button('Add an input').click();
    await field(app.page, `Name of input ${index + 1}`).fill(input);
    await field(app.page, `Type of input ${index + 1}`).selectOption(type);
  }
}

async function write(app, place, expression) {
  await condition(app, place).getByText('Expression', { exact: true }).click();
  await field(app.page, `Expression of condition ${place}`).fill(expression);
}

async function paste(app, text, table = 'Sample rows') {
  await app.region(table).getByRole('button', { name: 'Paste…' }).click();
  await field(app.page.getByRole('dialog'), 'Rows').fill(text);
  await app.button('Add rows').click();
}

const expectOutcomes = (app, texts) => expect(app.page.getByLabel(/^Outcome of row/)).toHaveText(texts);

test('a nested form judges rows, follows a rename, and gives way to a typed expression', async ({ app }) => {
  await newRule(app, 'Amounts', { amount: 'DECIMAL', city: 'STRING' });
  await field(app.page, 'Name of condition 1').fill('Too much');
  const comparison = (place) => app.page.getByRole('group', { name: 'Comparison', exact: true }).nth(place);
  await field(comparison(0), 'Test').selectOption('is more than');
  await field(comparison(0), 'Value').fill('1,5');
  await expect(comparison(0).getByRole('alert')).toContainText('“1,5” is not a number');
  await field(comparison(0), 'Value').fill('100');
  await app.button('Add a group').click();
  await field(comparison(1), 'Input').selectOption('city');
  await app
    .button(/add a comparison$/i)
    .first()
    .click();
  await field(comparison(2), 'Input').selectOption('city');
  await field(comparison(2), 'Test').selectOption('is');
  await field(comparison(2), 'Value').fill("L'Aquila");
  await paste(app, "101,L'Aquila\n101,Oslo\n101,\n,L'Aquila");
  const outcomes = ['Invalid Too much', 'Valid Otherwise', 'Invalid Too much', 'Valid Otherwise'];
  await expectOutcomes(app, outcomes);

  await field(app.page, 'Name of input 2').fill('home town');
  await expect(cell(app, 'home town', 2)).toHaveValue('Oslo');
  await condition(app, 1).getByText('Expression', { exact: true }).click();
  await expect(field(app.page, 'Expression of condition 1')).toHaveText(
    `amount > 100 AND ("home town" IS NULL OR "home town" = 'L''Aquila')`,
  );
  await expectOutcomes(app, outcomes);

  await write(app, 1, 'amount > 0');
  await app.button('Add a condition').click();
  await field(app.page, 'Result of condition 2').selectOption('Valid');
  await field(condition(app, 2), 'Test').selectOption('is filled');
  await expect(outcome(app, 2)).toHaveText('Invalid Too much');
  await app.button('Move condition 2 up').click();
  await expect(outcome(app, 2)).toHaveText('Valid Condition 2');
  await condition(app, 2).getByText('Form', { exact: true }).click();
  await app.button('Cancel').click();
  await expect(field(app.page, 'Expression of condition 2')).toHaveText('amount > 0');
});

test('an expression is completed, and a misfit, a fault and a row that errors look different', async ({ app }) => {
  await newRule(app, 'Codes', { 'unit count': 'INTEGER', code: 'STRING' });
  await paste(app, 'Code\tunit_count\n7\t3\n7\tthree\nseven\t3\n');
  await write(app, 1, '');
  const expression = field(app.page, 'Expression of condition 1');
  await app.page.keyboard.type('uni');
  await app.page
    .getByRole('option', { name: /^unit count/ })
    .first()
    .click();
  await app.page.keyboard.type(' < cdoe');
  await app.page.keyboard.press('Tab');
  await expect(expression).not.toBeFocused();
  await expect(expression).toHaveText('"unit count" < cdoe');
  await expect(expression.locator('[data-token=problem]')).toHaveText('cdoe');
  await expect(condition(app, 1).getByRole('alert')).toContainText('cdoe');
  await expect(app.page.getByText('The rule does not compile')).toBeVisible();
  await app.button('Publish').click();
  await expect(app.page.getByRole('alert').first()).toContainText(/Not published.*cdoe/);

  await expression.fill('"unit count" < CAST(code AS INTEGER)');
  await expectOutcomes(app, ['Invalid Condition 1', /^Wrong type.*three/, /^Error in this row/]);
  await expect(cell(app, 'unit count', 2)).toHaveAttribute('aria-invalid', 'true');
  await expect(app.page.getByText('The rule does not compile')).toBeHidden();
});

test('rows are typed or pasted into the table, and a paste that does not fit adds nothing', async ({ app }) => {
  await newRule(app, 'Names', { name: 'STRING', city: 'STRING' });
  await app.button('Add an output').click();
  await cell(app, 'name', 1).fill(' Ada ');
  await expect(outcome(app, 1)).toContainText('out_name Ada');
  await app.page.keyboard.press('Enter');
  await expect(cell(app, 'name', 2)).toBeFocused();
  await app.electron.evaluate(({ clipboard }) => clipboard.writeText('"Lee, Bo",Oslo\r\n,Lima\r\n'));
  await app.page.keyboard.press('ControlOrMeta+V');
  await expect(cell(app, 'name', 2)).toHaveValue('Lee, Bo');
  await expect(outcome(app, 3)).toContainText('Invalid');

  await paste(app, 'a,b\nc,d,e');
  await expect(app.page.getByRole('dialog').getByRole('alert')).toContainText('Row 2 has 3 values');
  await app.button('Cancel').click();
  await expect(app.page.getByLabel(/^Outcome of row/)).toHaveCount(3);
});

test('examples stop a publish, a draft is discarded, and deleting asks first', async ({ app }) => {
  await newRule(app, 'Limit', { n: 'INTEGER' });
  await app.button('Add a parameter').click();
  await field(app.page, 'Default of parameter 1').fill('10');
  await write(app, 1, 'n > threshold');
  await paste(app, '5\n50');
  await expectOutcomes(app, [/^Valid/, /^Invalid/]);
  await app.button('Save as examples').click();
  await expect(field(app.page, 'Expected of row 2')).toHaveValue('INVALID');
  await app.button('Publish').click();
  await expect(app.page.getByText('Published', { exact: true })).toBeVisible();

  await field(app.page, 'Default of parameter 1').fill('100');
  await expect(outcome(app, 2)).toContainText('Expected invalid');
  await app.button('Publish').click();
  await expect(app.page.getByRole('alert')).toContainText(/Not published.*2/);

  await app.button('Rule actions').click();
  await app.page.getByRole('menuitem', { name: 'Discard draft…' }).click();
  await app.button('Discard').click();
  await expect(field(app.page, 'Default of parameter 1')).toHaveValue('10');
  await app.button('Rule actions').click();
  await app.page.getByRole('menuitem', { name: 'Delete…' }).click();
  await app.button('Delete').click();
  await expect(app.region('Your rules')).toContainText('Write a rule once');
});

test('an aggregation rule judges groups drawn from a dataset, and becomes a check', async ({ app }) => {
  await app.import('sales.csv', ['shop;amount', 'a;60,5', 'b;70,25', 'a;39,75']);
  await newRule(app, 'Shop total', { amount: 'DECIMAL', store: 'STRING' });
  await app.page.getByText('Aggregation', { exact: true }).click();
  await field(app.page, 'Group by store').check();
  await field(app.page, 'Name of input 2').fill('shop');
  await field(app.page, 'Input').selectOption('sum of amount');
  await field(app.page, 'Test').selectOption('is more than');
  await field(app.page, 'Value').fill('100');
  await app.button('From a dataset…').click();
  await app.button('Draw rows').click();
  await expectOutcomes(app, [/^Invalid/, /^Valid/, /^Invalid/]);
  await app.button('Save as examples').click();
  await expect(app.page.getByText('Row 1 has another outcome away from its dataset')).toBeVisible();

  await app.button('Publish').click();
  await app.button('Use in a check').click();
  await app.page.getByRole('menuitem', { name: 'sales' }).click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Add', exact: true }).click();
  await expect(app.page.getByRole('tabpanel', { name: /^Checks/ })).toContainText('Shop total');
});

test('a cross-table rule judges each row with the joined rows of its key', async ({ app }) => {
  await app.import('lines.csv', ['order,price', 'A,4', 'B,1', 'A,6', 'C,9']);
  await newRule(app, 'Adds up', { total: 'DECIMAL' });
  await app.page.getByText('Cross-table', { exact: true }).click();
  await field(app.page, 'Name of joined input 1').fill('price');
  await field(app.page, 'Type of joined input 1').selectOption('DECIMAL');
  await field(app.page, 'Test').selectOption('is not');
  await app.button('Compare with an input or parameter').click();
  await app.page.getByRole('menuitem', { name: 'sum of price' }).click();
  await paste(app, 'key,total\nA,10\nB,10');
  await app.region('Joined rows').getByRole('button', { name: 'From a dataset…' }).click();
  await field(app.page, 'Column for the key').selectOption('order');
  await app.button('Draw rows').click();
  await expect(app.page.getByLabel(/^price, joined row/)).toHaveCount(3);
  await expectOutcomes(app, [/^Valid/, /^Invalid/]);
  await paste(app, 'B\t9', 'Joined rows');
  await expectOutcomes(app, [/^Valid/, /^Valid/]);
});

test('a draft that does not compile survives closing the window straight after an edit', async ({ app }) => {
  await newRule(app, 'Unfinished', { n: 'INTEGER' });
  await write(app, 1, 'n > (');
  await app.restart();
  await app.button('Rules').click();
  await expect(app.region('Your rules').getByRole('row').last()).toContainText('Draft');
  await app.button('Unfinished').click();
  await expect(field(app.page, 'Expression of condition 1')).toHaveText('n > (');
});

test('a built-in rule is found, tried and switched off', async ({ app }) => {
  await app.button('Rules').click();
  await field(app.page, 'Search the rules').fill('cleanse_email');
  await app.button(/^Try /).click();
  await app.page
    .getByLabel(/sample row 1$/)
    .first()
    .fill('Ada@EXAMPLE.com ');
  await expect(outcome(app, 1)).toContainText(/^Cleansed.*@example\.com/);
  await app.button('Close').click();
  const use = app.region('Built-in rules').getByRole('switch');
  await use.press('Space');
  await expect(use).not.toBeChecked();

  await field(app.page, 'Search the rules').fill('expectedValues');
  await app.button(/^Try /).click();
  await field(app.page.getByRole('dialog'), 'Values').fill('red\ngreen');
  await paste(app, 'green\nblue');
  await app.button('Paste…').click();
  await field(app.page.getByRole('dialog'), 'Rows').press('Escape');
  await expectOutcomes(app, [/^Valid/, /^Invalid/]);
  await cell(app, 'value', 1).press('Escape');
  await expect(app.page.getByRole('dialog')).toHaveCount(0);
});

test('a rule for every import is added, paused, edited and deleted', async ({ app }) => {
  await app.button('Rules').click();
  await app.button('Add a file-level rule').click();
  await app.page.getByRole('option', { name: 'Has few duplicate rows' }).click();
  const dialog = app.page.getByRole('dialog');
  await dialog.getByRole('textbox').first().fill('5');
  await app.button('Add').click();
  const entry = app.region('Every import').getByRole('listitem');
  await expect(entry).toContainText('Error');
  await entry.getByRole('switch').press('Space');
  await expect(entry.getByRole('switch')).not.toBeChecked();
  await app.button(/^Edit /).click();
  await field(dialog, 'Severity').selectOption('warning');
  await app.button('Save').click();
  await expect(entry).toContainText('Warning');
  await app.button(/^Delete /).click();
  await app.button('Delete').click();
  await expect(entry).toHaveCount(0);
});
