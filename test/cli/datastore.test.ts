import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';
import { sales } from '../support/operating';

const { path, write } = scratch();

test('a folder is added, profiled and scanned, and a failed check gives status 1', () => {
  const file = write(sales(1, 40));
  const env = { ASSAY_WORKSPACE: path('workspace') };
  const datastore = (...args) => assay(['datastore', ...args], { env });
  expect(datastore('add', 'Sales', '--folder', dirname(file), '--sqlite', file).status).toBe(2);
  expect(datastore('add', 'Sales', '--folder', dirname(file)).stdout).toBe('Added Sales as datastore 1.\n');
  expect(datastore('profile', 'sales', '--json').json().counts.records).toBe(40);
  writeFileSync(file, `${sales(1, 40)}41,2024-02-10,-1\n`);
  expect(datastore('scan', 'Sales').status).toBe(1);
});
