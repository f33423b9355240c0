import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { recipe } from '@shared/recipes/recipe';
import { formatRecipe, parseRecipe } from '../../src-main/engine/rules/recipe-file';
import { runs } from '../support/assay';

const stepsIn = (...lines) => parseRecipe(`steps:\n${lines.map((line) => `  - ${line}\n`).join('')}`, 'r.yaml').steps;

test('names and cells in steps stay as they are typed', () => {
  const [replace, edit, deduplicate] = stepsIn(
    '{ step: replace, column: 1.0, values: { 01234: 1.10, NULL: True, enabled: 1e3, __proto__: 0x1F, n/a: } }',
    '{ step: edit, where: { 007: 12345678901234567890 }, column: year, from: 1071., to: .5, enabled: False }',
    '{ step: deduplicate, dataset: 2024.10, columns: [id], groups: [{ keep: [01], remove: [[1.0]] }] }',
  );
  expect(replace.column).toBe('1.0');
  expect(Object.entries(replace.values)).toEqual([
    ['01234', '1.10'],
    ['NULL', 'True'],
    ['enabled', '1e3'],
    ['__proto__', '0x1F'],
    ['n/a', ''],
  ]);
  expect(edit).toMatchObject({ where: { '007': '12345678901234567890' }, from: '1071.', to: '.5', enabled: false });
  expect(deduplicate).toMatchObject({ dataset: '2024.10', groups: [{ keep: ['01'], remove: [['1.0']] }] });
});

test('a mistake in a step is named with its line', () => {
  const good = '{ step: deduplicate }';
  expect(() => stepsIn(good, '{ step: shuffle }')).toThrow(/^r\.yaml, line 3: steps\.1\.step: /);
  expect(() => stepsIn(good, '{ step: deduplicate, colums: [id] }')).toThrow(/line 3: .*colums/);
  expect(() => stepsIn('{ step: edit, column: a, from: x }')).toThrow(/line 2: .*needs either where, from and to/);
  expect(() => stepsIn('{ step: replace, column: a, values: { 1: x, "1": y } }')).toThrow(/key 1 is given twice/);
});

test.each(['yaml', 'json'])(
  'steps that are saved as %s are read back the same, whatever their texts',
  async (format) => {
    const pieces = ['', ' ', '\n', '\r', '\t', '<<', '~', 'null', 'No', '01', '1.10', '#', ': ', '- ', '"', "'", '\\'];
    const odd = fc.constantFrom(
      ...pieces,
      '__proto__',
      'enabled',
      'name',
      '\0',
      '\u0085',
      '\u2028',
      '\ufeff',
      '😀',
      'x',
    );
    const text = fc.array(odd, { maxLength: 4 }).map((parts) => parts.join(''));
    const map = fc.array(fc.tuple(text, text), { minLength: 1 }).map(Object.fromEntries);
    const row = fc.tuple(text);
    const step = fc.oneof(
      fc.record({ step: fc.constant('replace'), column: text, values: map, enabled: fc.boolean() }),
      fc.record({ step: fc.constant('edit'), column: text, where: map, from: text, to: text }),
      fc.record({
        step: fc.constant('deduplicate'),
        columns: row,
        groups: fc.array(fc.record({ keep: row, remove: fc.tuple(row) }), { maxLength: 2 }),
      }),
    );
    await fc.assert(
      fc.property(fc.array(step, { maxLength: 3 }), (steps) => {
        const saved = recipe.parse({ steps });
        expect(JSON.stringify(parseRecipe(formatRecipe(saved, format), 'saved'))).toBe(JSON.stringify(saved));
      }),
      runs(300),
    );
  },
);

test('a step with 100,000 reviewed groups is read back whole', () => {
  const groups = Array.from({ length: 100_000 }, (_, row) => ({
    keep: [`0${row}`, 'Ada Lovelace'],
    remove: [[`${row}.10`, 'Ada Lovelce']],
  }));
  const text = formatRecipe(
    recipe.parse({ steps: [{ step: 'deduplicate', columns: ['id', 'name'], groups }] }),
    'yaml',
  );
  expect(text.length).toBeGreaterThan(4 * 2 ** 20);
  const [read] = parseRecipe(text.replace('"0.10"', '0.10'), 'saved.yaml').steps;
  expect(JSON.stringify(read.groups) === JSON.stringify(groups)).toBe(true);
  expect(() => parseRecipe(`# A comment\n${text}`, 'saved.yaml')).toThrow(/too large for a recipe/);
});
