import {
  chmodSync,
  closeSync,
  existsSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { program } from '../../src-main/cli/program';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';

const files = scratch();
const table = 'x,y\n1,2\n1,4\n3,5\n';
const recipe = 'checks:\n  - { rule: unique, columns: [x] }\n';

/** A folder with a table, a recipe and a folder of tables, and a way to run commands in it. */
function place() {
  const cwd = files.path('here');
  const at = (name) => join(cwd, name);
  mkdirSync(at('shop'), { recursive: true });
  for (const name of ['a.csv', 'shop/orders.csv', 'shop/items.csv']) writeFileSync(at(name), table);
  writeFileSync(at('r.yaml'), recipe);
  const run = (line, [input = 'pipe', output = 'pipe'] = []) => {
    const stdio = [input, output, 'pipe'].map((each) => (each === 'pipe' ? each : openSync(at(each[0]), each[1])));
    const result = assay(line.split(' '), { cwd, stdio });
    stdio.forEach((each) => each === 'pipe' || closeSync(each));
    return result;
  };
  return { at, run, read: (name) => readFileSync(at(name), 'utf8'), modeOf: (name) => statSync(at(name)).mode & 0o777 };
}

const writers = {
  profile: 'profile a.csv --import-report',
  check: 'check a.csv --recipe r.yaml --failing',
  clean: 'clean a.csv --recipe r.yaml --out',
  report: 'report a.csv --out',
  correlate: 'correlate a.csv --method pearson --svg',
  cluster: 'cluster a.csv --columns x,y --clusters 2 --svg',
};

test('every command that writes a file is tried here', () => {
  const writing = program.commands.filter(({ options }) => options.some(({ flags }) => flags.endsWith('<out>')));
  expect(writing.map((command) => command.name()).sort()).toEqual(Object.keys(writers).sort());
});

test.each(Object.values(writers))('%s never replaces its input, and is no more open than it', (line) => {
  const { at, run, read, modeOf } = place();
  expect(run(`${line} a.csv`)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('the input') });
  expect(read('a.csv')).toBe(table);
  chmodSync(at('a.csv'), 0o400);
  run(`${line} out`);
  if (process.platform !== 'win32') expect(modeOf('out')).toBe(0o600);
});

test.skipIf(process.platform === 'win32')('an input is known under each of its names', () => {
  const { at, run, read } = place();
  symlinkSync('a.csv', at('soft.csv'));
  symlinkSync('.', at('again'));
  linkSync(at('a.csv'), at('hard.csv'));
  for (const [input, out] of [
    ['a.csv', 'soft.csv'],
    ['soft.csv', 'a.csv'],
    ['a.csv', 'hard.csv'],
    ['a.csv', 'again/shop/../a.csv'],
  ])
    expect(run(`clean ${input} --recipe r.yaml --out ${out}`).stderr).toContain(`${out} is the input`);
  expect(run('clean - --recipe r.yaml --out a.csv', [['a.csv', 'r']]).stderr).toContain('a.csv is the input');
  expect(run('clean a.csv --recipe r.yaml --out r.yaml').stderr).toContain('r.yaml is the recipe');
  expect(run('read a.csv', ['pipe', ['a.csv', 'a']]).stderr).toContain('Standard output is the input');
  expect([read('a.csv'), read('r.yaml')]).toEqual([table, recipe]);
});

test('a chart that is named after its method does not replace the input, and none is written first', () => {
  const { at, run, read } = place();
  writeFileSync(at('c-kendall.csv'), table);
  expect(run('correlate c-kendall.csv --svg c.csv').status).toBe(2);
  expect([read('c-kendall.csv'), existsSync(at('c-pearson.csv'))]).toEqual([table, false]);
});

test('an output is not where standard output goes', () => {
  const { status, stderr } = place().run(`${writers.check} out.csv --json`, ['pipe', ['out.csv', 'w']]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('where standard output goes')]);
});

test.each(['csv', 'xlsx'])('failing rows replace an earlier run’s .%s in the folder, but never a table', (kind) => {
  const { at, run, read } = place();
  writeFileSync(at('r.yaml'), recipe.replace('rule:', 'dataset: orders, rule:'));
  const check = 'check shop --recipe r.yaml --failing shop/';
  expect(run(`${check}items.csv`)).toMatchObject({ status: 2, stderr: expect.stringContaining('a table of shop') });
  expect(read('shop/items.csv')).toBe(table);
  expect([run(`${check}failing.${kind}`).status, run(`${check}failing.${kind}`).status]).toEqual([1, 1]);
});

test('an output that cannot be written is refused before the input is read', () => {
  expect(place().run('clean absent.csv --recipe r.yaml --out nowhere/a.csv').stderr).toContain('no folder at nowhere');
});

test.skipIf(process.platform === 'win32')('an output is no more open than standard input, or what it replaces', () => {
  const { at, run, modeOf } = place();
  chmodSync(at('a.csv'), 0o640);
  run('clean - --recipe r.yaml --out out.csv', [['a.csv', 'r']]);
  expect(modeOf('out.csv') & ~0o640).toBe(0);
  chmodSync(at('out.csv'), 0o600);
  run('clean shop/items.csv --recipe r.yaml --out out.csv');
  expect(modeOf('out.csv')).toBe(0o600);
  run('clean shop/items.csv --recipe r.yaml --out open.csv');
  expect(modeOf('open.csv')).toBe(modeOf('shop/items.csv'));
});
