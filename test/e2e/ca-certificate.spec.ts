import { selfSigned } from '../support/certificate';
import { expect, test } from './app';
import { choose, field } from './checking';

test('a CA certificate is read from a file, and goes when certificates are not checked', async ({ app }) => {
  const { cert } = selfSigned('authority');
  await app.button('Import').click();
  await choose(app, 'Add a datastore');
  await app.page.getByRole('dialog').getByText('PostgreSQL', { exact: true }).click();
  const chooser = app.page.waitForEvent('filechooser');
  await app.button('Choose…').click();
  await (await chooser).setFiles(app.file('ca.pem', Buffer.from(cert)));
  await expect(field(app, 'CA certificate')).toHaveValue(cert);
  await expect(field(app, 'Encryption')).toHaveValue('verify');

  await field(app, 'Encryption').selectOption('off');
  await expect(field(app, 'CA certificate')).toHaveCount(0);
  await field(app, 'Encryption').selectOption('verify');
  await expect(field(app, 'CA certificate')).toHaveValue('');
});
