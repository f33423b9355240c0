import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';

const { write, path } = scratch();
const before = write('id,email,paid\n1,ann@example.com,1.0\n2,bob@example.com,2.5\n3,cy@example.com,3\n');
const after = write('id;email;paid\n2;bob@example.com;2,75\n1;ann@example.com;1,00\n4;di@example.com;4\n');

test('compare tells what changed, in sentences or as JSON', () => {
  expect(assay(['compare', before, after])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 row added, 1 removed, 1 changed and 1 unchanged.\nRows are matched by id.'),
  });
  expect(assay(['compare', before, after, '--key', 'id, Email', '--json']).json()).toMatchObject({
    rows: { key: ['id', 'email'] },
    examples: { changed: [{ oldRow: 2, newRow: 1, old: { paid: '2.5' }, new: { paid: '2,75' }, changed: ['paid'] }] },
  });
  expect(assay(['compare', before, after, '--no-key', '--json']).json().rows).toMatchObject({ added: 2, removed: 2 });
});

test('an unknown key ends compare with status 2', () => {
  expect(assay(['compare', before, after, '--key', 'nope'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no column named "nope"'),
  });
});

test('report writes a recipe’s checks, and masks personal data unless told not to', () => {
  const out = path('report.html');
  const recipe = write('checks:\n  - { rule: notNull, columns: paid }\n', 'recipe.yaml');
  const twice = write('id,email,paid\n1,ann@example.com,1\n2,ann@example.com,\n3,cy@example.com,3\n');
  expect(assay(['report', twice, '--out', out, '--recipe', recipe]).status).toBe(0);
  expect(readFileSync(out, 'utf8')).toContain('1 of 3 rows fails.');
  expect(readFileSync(out, 'utf8')).not.toContain('ann@');
  assay(['report', twice, '--out', out, '--mask', 'paid']);
  expect(readFileSync(out, 'utf8')).toContain('masked in email, paid.');
  assay(['report', twice, '--out', out, '--show-personal-data']);
  expect(readFileSync(out, 'utf8')).toContain('ann@example.com');
});

test('report writes neither over its input nor HTML under the name of a PDF', () => {
  expect(assay(['report', before, '--out', before])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is the input'),
  });
  expect(assay(['report', before, '--out', path('r.pdf')])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('writes HTML'),
  });
});
