import { expect, type App } from './app';

/** Row 2 is overpaid and has an email to mend, row 3 has no email, row 4 has a bad one, and row 5 is overpaid. */
export const bills = [
  'name,email,billed,paid',
  'Ada,ada@example.com,10,10',
  'Bo, BO@Example.com ,20,25',
  'Zoë,,30,5',
  '"Lee, Di",di.example.com,40,40',
  '=1+1,ed@example.com,-5,60',
];

export const field = (app: App, label: string) => app.page.getByLabel(label, { exact: true });

export const lines = (app: App, list = 'Checks') =>
  app.page.getByRole('list', { name: list, exact: true }).locator('> li');

export const section = (app: App, name: string) => app.page.getByRole('radiogroup').getByText(new RegExp(`^${name}`));

export const choose = (app: App, item: string) => app.page.getByRole('menuitem', { name: item }).click();

export async function pickRule(app: App, rule: string, item = 'A check of this dataset') {
  await app.button('Add').click();
  await choose(app, item);
  await field(app, 'Find a rule').fill(rule);
  await app.page.getByRole('listbox', { name: 'Rules' }).getByRole('option').first().waitFor();
  await field(app, 'Find a rule').press('Enter');
}

export async function submit(app: App, action = 'Add') {
  await app.page.getByRole('dialog').getByRole('button', { name: action, exact: true }).click();
  await expect(app.page.getByRole('dialog')).toBeHidden();
}

export async function run(app: App) {
  const runs = Number((await section(app, 'History').innerText()).replace(/\D/g, ''));
  await app.button('Run checks').click();
  await expect(section(app, 'History')).toHaveText(`History ${runs + 1}`);
}

/** Imports a table together with a recipe of these checks, each a line of YAML. */
export async function importWithChecks(app: App, checks: string[], table = bills) {
  const recipe = app.file('recipe.yaml', ['checks:', ...checks.map((check) => `  - ${check}`)]);
  await app.drop(app.file('bills.csv', table), recipe);
  await expect(lines(app)).toHaveCount(checks.length);
  await expect(app.figure('Passed')).toHaveText(/\d/);
}
