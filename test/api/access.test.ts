import { expect, test } from 'vitest';
import { useServer } from '../support/server';

const api = useServer();

test('the docs need no token', async () => {
  expect((await api.send('GET', '/openapi.json', { token: null })).body.paths).toHaveProperty(['/api/v1/auth']);
  expect((await api.send('GET', '/docs', { token: null })).status).toBe(200);
  expect(api.tokens.member).toBeTypeOf('string');
});
