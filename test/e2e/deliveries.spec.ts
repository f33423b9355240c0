import iconv from 'iconv-lite';
import { expect, test } from './app';

const towns = (...names: string[]) =>
  iconv.encode(`id;город\n${names.map((name, id) => `${id};${name}\n`).join('')}`, 'windows-1251');

test('an encoding is chosen by its sample, holds for the next version, and is dropped when it no longer fits', async ({
  app,
}) => {
  await app.import('towns.csv', towns('Тверь', 'Сочи'));
  const question = app.region('Question about the encoding');
  await question.getByRole('button', { name: /^город, Тверь, Сочи/ }).click();
  const encoding = app.fact(app.region('How the file was read'), 'Encoding');
  await expect(encoding).toHaveText('windows-1251 (your choice)');
  await expect(question).toHaveCount(0);

  await app.answerDialogs(app.file('june.csv', towns('Тверь', 'Сочи', 'Омск')));
  await app.button('Import a new delivery').click();
  await expect(app.figure('Rows')).toHaveText('3');
  await expect(encoding).toHaveText('windows-1251 (your choice)');

  await app.answerDialogs(app.file('july.csv', ['id;город', '0;Тверь']));
  await app.button('Import a new delivery').click();
  await expect(app.page.getByRole('main').getByRole('alert')).toContainText('It is in UTF-8.');
  await app.button('Try other settings').click();
  await app.button('Detect everything').click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await expect(app.figure('Rows')).toHaveText('1');
  await expect(encoding).toHaveText('UTF-8');
});

test('a mistaken delivery is deleted after a confirmation', async ({ app }) => {
  await app.import('stock.csv', ['part,count', 'nut,3', 'cog,5']);
  await app.answerDialogs(app.file('other.csv', ['name,age', 'Ann,41']));
  await app.button('Import a new delivery').click();
  await expect(app.figure('Rows')).toHaveText('1');

  await app.button('Delivery 2 of 2').click();
  await expect(app.page.getByRole('menu').getByRole('img', { name: 'Not checked' })).toHaveCount(2);
  await app.page.getByRole('menuitem', { name: 'Delete delivery 2…' }).click();
  const dialog = app.page.getByRole('dialog');
  await expect(dialog).toContainText('Imported other.csv');
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(app.figure('Rows')).toHaveText('2');
  await expect(dialog).toHaveCount(0);
  await expect(app.button(/^Delivery \d/)).toHaveCount(0);
});
