import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';

const { path, write } = scratch();
const typesOf = (file) =>
  assay(['profile', file, '--json'])
    .json()
    .variables.map(({ type }) => type);

function exported(records, extension) {
  const target = path(`out.${extension}`);
  const recipe = write('checks: []\n', 'recipe.yaml');
  expect(assay(['clean', write(JSON.stringify(records), 'in.json'), '--recipe', recipe, '--out', target]).status).toBe(
    0,
  );
  return target;
}

test.each(['parquet', 'xlsx'])('numbers that were exported as %s read back as numbers', (extension) => {
  const records = [
    { n: 1, x: 2.5, s: 'a' },
    { n: 2, x: 3.25, s: 'b' },
  ];
  expect(typesOf(exported(records, extension))).toEqual(['integer', 'number', 'string']);
});

test('text that looks like numbers reads back from Parquet as text', () => {
  expect(
    typesOf(
      exported(
        [
          { n: 1, s: '25' },
          { n: 2, s: '31' },
        ],
        'parquet',
      ),
    ),
  ).toEqual(['integer', 'string']);
});
