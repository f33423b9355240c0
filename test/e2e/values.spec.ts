import { expect, test } from './app';

test('a century, and numbers stored as text, are settled in one click', async ({ app }) => {
  const rows = [
    { signed_off: '2024-01-01', day: '25/03/61', weight: '1.10' },
    { signed_off: '2024-01-02', day: '30/01/88', weight: '2.25' },
  ];
  await app.import('cases.json', [JSON.stringify(rows)]);
  const question = (name: string) => app.page.getByRole('group', { name: `Question about ${name}` });
  await expect(question('day')).toContainText('could be 1961 or 2061');
  await question('weight').getByRole('button', { name: 'Numbers' }).click();
  await expect(question('weight')).toBeHidden();
  await question('day').getByRole('button', { name: '2061' }).click();
  await expect(question('day')).toBeHidden();

  await app.restart();
  await app.datasets().first().click();
  await app.openTab('Columns');
  const day = app.column('day');
  await day.getByRole('button', { name: /^day$/ }).click();
  await expect(app.fact(day, 'Maximum')).toHaveText('2061-03-25');
  await day.getByLabel('Two-digit years').selectOption('1900 to 1999');
  await expect(app.fact(day, 'Minimum')).toHaveText('1961-03-25');
  await expect(app.column('weight')).toContainText('Number');
});

test('a filter reads what is typed as its column is read', async ({ app }) => {
  await app.import('bills.csv', ['day;amount', '28/02/2023;3,50', '02/03/2023;1.187,67', '25/03/2023;2.400,00']);
  await app.openTab('Rows');
  const filter = async (column: string, end: string, typed: string) => {
    // A form that is still fading out keeps what was typed in it.
    await expect(app.page.getByRole('dialog')).toBeHidden();
    await app.button(`Filter ${column}`).click();
    const form = app.page.getByRole('dialog', { name: `Filter ${column}` });
    await form.getByLabel(end, { exact: true }).fill(typed);
    await form.getByRole('button', { name: 'Apply' }).click();
  };
  await filter('day', 'From', '01/03/2023');
  await expect(app.rowNumbers()).toHaveText(['2', '3']);
  await filter('amount', 'From', '2.000');
  await expect(app.rowNumbers()).toHaveText(['3']);
  await app.button('Clear filters').click();
  await filter('amount', 'To', '1187,67');
  await expect(app.rowNumbers()).toHaveText(['1', '2']);
  await filter('amount', 'To', 'lots');
  await expect(app.page.getByRole('alert')).toHaveText('"lots" is not a number. Write it like -1234,5.');
});
