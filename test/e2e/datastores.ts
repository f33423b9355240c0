import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './app';
import { choose, field, submit } from './checking';

export const orders = (first, count) => [
  'id,batch,status,amount',
  ...Array.from({ length: count }, (_, at) => {
    const id = first + at;
    return `${id},${Math.ceil(id / 10)},${['open', 'paid', 'sent'][id % 3]},${20 + ((id * 7) % 31)}`;
  }),
];

export const dialog = (app) => app.page.getByRole('dialog');
export const pick = (app, text) => dialog(app).getByText(text, { exact: true }).click();
export const listed = (app, name) => app.page.getByRole('navigation').getByRole('list', { name }).getByRole('button');
export const row = (app, table, name) =>
  app.page.getByRole('table', { name: table }).getByRole('row').filter({ hasText: name });
export const openDatastore = (app, name) => app.page.getByRole('navigation').getByTitle(name, { exact: true }).click();

export async function addDatastore(app, kind, path, patterns = '') {
  await app.button('Import').click();
  await choose(app, 'Add a datastore');
  await pick(app, kind);
  await app.answerDialogs(path);
  await app.button('Choose…').click();
  await expect(field(app, 'Path')).toHaveValue(path);
  if (patterns) await field(app, 'File patterns').fill(patterns);
  await submit(app);
}

export async function addFolder(app, files, patterns = '') {
  mkdirSync(join(app.folder, 'sales'));
  for (const [name, content] of Object.entries(files)) app.file(`sales/${name}`, content as string[]);
  await addDatastore(app, 'Folder', join(app.folder, 'sales'), patterns);
}

export async function run(app, type, id, status, prepare = async () => {}) {
  await app.button(`Run a ${type}…`).click();
  await prepare();
  await submit(app, 'Run now');
  const line = app.page.getByRole('listitem', { name: `Run ${id}`, exact: true });
  await expect(line).toContainText(new RegExp(`^#${id}\\D+?${status}`), { timeout: 20_000 });
  return line;
}
