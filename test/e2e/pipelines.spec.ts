import { exec } from 'node:child_process';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { expect, test } from './app';

const freePort = () =>
  new Promise((resolve) => {
    const probe = createServer().listen(0, '127.0.0.1', () => {
      const { port } = probe.address();
      probe.close(() => resolve(port));
    });
  });

test('a pipeline is made in the form, answers its own example, and is back after a restart', async ({ app }) => {
  const { page } = app;
  await app.button('Pipelines').click();
  await app.button('New pipeline').click();
  const form = page.getByRole('dialog');
  const input = (label) => form.getByLabel(label, { exact: true });
  await input('Name').fill('clean orders');
  await input('Source channel').fill('orders');
  await input('Sink channel').fill('tidy-orders');
  await input('Type of field 1').selectOption('int64');
  await app.button('Add a field').click();
  await input('Name of field 2').fill("buyer's email");
  await app.button('Add a field').click();
  await input('Name of field 3').fill('lines');
  await input('Type of field 3').selectOption('array');
  await input('Type of the items of field 3').selectOption('object');
  await input('Name of field 3.1').fill('price');
  await input('Type of field 3.1').selectOption('double');

  const step = (number) => form.getByRole('group', { name: `Step ${number}` }).getByRole('combobox');
  await app.button('Add a step').click();
  await step(1).first().selectOption('greaterThan');
  await step(1).last().selectOption('lines[].price');
  await form.getByRole('group', { name: 'Step 1' }).getByRole('textbox').fill('0');
  await app.button('Add a step').click();
  await step(2).first().selectOption('cleanse_email');
  await step(2).last().selectOption("buyer's email");
  await app.button('Move step 2 up').click();
  await app.button('Create').click();
  await expect(form.getByRole('alert')).toContainText('Name: is part of an address');
  await input('Name').fill('clean-orders');
  await app.button('Create').click();

  const panel = app.region('clean-orders');
  await expect(panel.getByRole('listitem')).toHaveText([
    "cleanse_email on buyer's email",
    'greaterThan on lines[].price',
  ]);
  await app.button('Start').click();
  await expect(panel).toContainText('Running');
  await expect(page.getByText('The HTTP server is off')).toBeVisible();

  await app.button('Open Settings').click();
  const key = await page.evaluate(
    async (port) => {
      await window.assay.server({ enabled: true, port });
      return (await window.assay.call('keys.create', { name: 'script', scopes: ['channels'] })).value.secret;
    },
    await freePort(),
  );
  await app.button('Pipelines').click();
  await page.getByText('Try it with curl').click();
  await expect(page.getByText('The HTTP server is off')).toBeHidden();
  const example = await panel.getByRole('group', { name: 'Requests example' }).locator('code').innerText();
  const ask = async () => {
    const env = { ...process.env, ASSAY_KEY: key, no_proxy: '127.0.0.1' };
    return JSON.parse((await promisify(exec)(example, { env })).stdout);
  };
  expect(await ask()).toMatchObject([{ id: 1, "buyer's email": 'text', _quality: { tag_category: 'INVALID' } }]);
  await expect(app.figure('Invalid')).toHaveText('1');

  await app.button('Edit').click();
  await app.button('Remove step 1').click();
  await app.button('Save').click();
  await expect(panel.getByRole('listitem')).toHaveCount(1);

  await app.restart();
  await app.button('Pipelines').click();
  await expect(app.region('clean-orders')).toContainText('Running');
  await expect(async () => expect(await ask()).toMatchObject([{ _quality: { tag_category: 'VALID' } }])).toPass();
  await expect(app.figure('Valid')).toHaveText('1');
  await app.button('Stop').click();
  await expect(app.region('clean-orders')).toContainText('Stopped');
  expect((await ask()).statusCode).toBe(404);
  await app.button('Delete').click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(app.page.getByText('No pipelines yet')).toBeVisible();
});

test('steps follow a renamed field, and Escape asks before it discards the change', async ({ app }) => {
  const { page } = app;
  const definition = {
    name: 'contacts',
    schema: [
      { name: 'id', type: 'string' },
      { name: 'mail', type: 'string' },
      { name: 'home', type: 'object', fields: [{ name: 'phone', type: 'string' }] },
    ],
    steps: [
      { rule: 'cleanse_email', fields: ['mail'] },
      { rule: 'cleanse_usa_phone', fields: ['home.phone'] },
      { rule: 'notNull', fields: ['id'] },
    ],
    requestIdField: 'id',
  };
  await page.evaluate((definition) => window.assay.call('pipelines.save', { definition }), definition);
  await app.button('Pipelines').click();
  const form = page.getByRole('dialog', { name: 'Edit contacts' });
  const question = page.getByRole('dialog', { name: 'Discard your changes?' });
  async function rename(field, name) {
    await form.getByLabel(`Name of field ${field}`, { exact: true }).fill('');
    await page.keyboard.type(name);
  }

  await app.button('Edit').click();
  await expect(form).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(form).toBeHidden();

  await app.button('Edit').click();
  // On its way this name is that of the second field.
  await rename(1, 'mailing');
  await rename(3, 'work');
  await page.keyboard.press('Escape');
  await expect(app.button('Keep editing')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(question).toBeHidden();
  await app.button('Save').click();
  const panel = app.region('contacts');
  const steps = ['cleanse_email on mail', 'cleanse_usa_phone on work.phone', 'notNull on mailing'];
  await expect(panel.getByRole('listitem')).toHaveText(steps);
  await expect(panel).toContainText('identified by mailing');

  await app.button('Edit').click();
  await app.button('Remove step 1').click();
  await page.keyboard.press('Escape');
  await app.button('Discard').click();
  await expect(form).toBeHidden();
  await expect(panel.getByRole('listitem')).toHaveText(steps);
});

test('the counts of transactions appear as they are sent', async ({ app }) => {
  const { page } = app;
  await app.button('Pipelines').click();
  await expect(page.getByText('No pipelines yet')).toBeVisible();
  const rows = [['a@example.com'], ['B@EXAMPLE.COM'], ['nobody'], ['no one'], ['']];
  const send = () => page.evaluate((rows) => window.assay.call('records.judge', { rule: 'cleanse_email', rows }), rows);
  const figures = app.region('Transactions').locator('td.figure');
  await send();
  await expect(figures).toHaveText(['1', '5', '1', '1', '1', '2']);
  await send();
  await expect(figures).toHaveText(['2', '10', '2', '2', '2', '4']);
});
