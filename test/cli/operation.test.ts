import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';
import { sales } from '../support/operating';

const { path, write } = scratch();

test('a scan exits with 0 only if every table passed, and a profile prints what it did to checks', () => {
  const file = write(sales(1, 40), 'a.csv');
  writeFileSync(join(dirname(file), 'b.csv'), sales(1, 40));
  const env = { ASSAY_WORKSPACE: path('workspace') };
  const run = (command, ...args) => assay(['datastore', command, 'Sales', ...args], { env });
  run('add', '--folder', dirname(file));
  expect(run('scan')).toMatchObject({ status: 2, stderr: expect.stringContaining('no active check') });
  expect(run('profile').stdout).toContain('a.csv: Added: There are at least 4 rows.');

  writeFileSync(file, sales(1, 40).replaceAll('.5\n', '00.5\n'));
  expect(run('profile', '--as-draft').stdout).toMatch(
    /a\.csv: Change suggested: amount .* max from \d+ to \d+\. It fails/,
  );
  writeFileSync(file, 'id,day,amount\n');
  expect(run('scan').status).toBe(1);
  rmSync(file);
  expect(run('scan')).toMatchObject({ status: 2, stderr: expect.stringContaining('a.csv: It is no longer in Sales') });

  const rest = run('scan', '--table', 'b.csv', '--after-batch', '9007199254740993', '--json');
  expect(rest.status).toBe(0);
  expect(rest.json()).toMatchObject({
    verdict: { status: 'passed' },
    settings: { greaterThanBatch: '9007199254740993' },
  });
}, 120_000);
