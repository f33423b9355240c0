import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

/** These tests need PostgreSQL's programs, so `npm test` leaves them out. */
export default defineConfig((environment) => {
  const config = base(environment);
  return { ...config, test: { ...config.test, include: ['test/postgres/*.test.ts'] } };
});
