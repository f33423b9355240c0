import { test } from 'vitest';
import { expressionFunctions } from '@shared/rules/expression-functions';
import { scratch } from '../support/assay';
import { fuzzing, oddTexts, underCaps } from './fuzz';
import { orders } from './host';

const files = scratch();
const { timeout } = fuzzing(150);

/** A check that cannot be computed does not fail its job, so its message is looked at. */
async function check(call, datasetId, recipe) {
  const report = await call('recipes.check', { datasetIds: [datasetId], recipe });
  const inner = JSON.stringify(report).match(/Something went wrong inside[^"]*/);
  if (inner) throw new Error(inner[0]);
}

const recipe = `import: { delimiter: ',' }
columns:
  - &first { name: id, type: integer }
rules:
  - name: within
    inputs: [{ name: a, dataType: DECIMAL }, { name: b, dataType: DECIMAL }]
    conditions: [{ name: over, when: a > b, result: INVALID }]
checks:
  - { rule: within, columns: [amount, paid], severity: warning, filter: "town = 'Oslo'" }
  - rule: matchesPattern
    columns: [email]
    params: { pattern: '.+@.+' }
`;

test('a mangled recipe is run or refused', { timeout }, async () => {
  const { numRuns, mangled } = fuzzing(150);
  const { call, load, write, attempt, expectNoFaults } = await underCaps(files);
  const { id } = await load(orders(20));
  const pieces = [
    ...'[]{}:,-?#|>\'"\t\n\0 ',
    '- ',
    '? ',
    '*first ',
    '&a ',
    '*a ',
    '<<: ',
    '!!binary ',
    '!!set ',
    '---\n',
    '__proto__: ',
    'a: ',
  ];
  for (let run = 0; run < numRuns; run++) {
    const bytes = mangled(recipe, pieces);
    await attempt([run, String(bytes)], async () =>
      check(call, id, await call('recipes.read', { path: write(bytes, 'recipe.yaml') })),
    );
  }
  await expectNoFaults();
});

test('every built-in rule runs or refuses with odd columns and parameters', { timeout }, async () => {
  const { numRuns, pick, below, value, times } = fuzzing(150);
  const { call, load, attempt, expectNoFaults } = await underCaps(files);
  const rows = times(9, (row) => `${row},${oddTexts[row + 2].replace(',', '')},2024-01-0${row + 1},a${row}@b.example,`);
  const { id } = await load(`id,amount,day,email,none\n${rows.join('\n')}`);
  const rules = await call('rules.catalog');
  const column = () => pick(['id', 'amount', 'day', 'email', 'none']);
  for (let run = 0; run < numRuns; run++) {
    const { name, inputs, parameters } = rules[run % rules.length];
    const params = Object.fromEntries(parameters.filter(() => below(4)).map(({ name }) => [name, value()]));
    const spec = { rule: name, columns: times(below(8) ? inputs.length : below(4), column), params };
    await attempt(spec, () => check(call, id, { checks: [spec] }));
  }
  await expectNoFaults();
});

test('any expression is computed or refused', { timeout }, async () => {
  const { numRuns, pick, below, times, mangled } = fuzzing(150);
  const { call, load, attempt, expectNoFaults } = await underCaps(files);
  const { id: datasetId } = await load(orders(20));
  const leaves = [
    'id',
    'email',
    '"town"',
    'amount',
    'NULL',
    'true',
    '0',
    '-1',
    '2',
    '2000000000',
    '1e308',
    "DATE '2024-01-01'",
    'INTERVAL 1 DAY',
  ];
  const operators = ['+', '-', '*', '/', '%', '=', '<', '||', 'AND', 'OR', 'LIKE', 'IS DISTINCT FROM'];
  const term = (depth) => {
    if (depth === 0) return below(4) ? pick(leaves) : `'${pick(oddTexts).slice(0, 50).replaceAll("'", "''")}'`;
    const inner = () => term(below(depth));
    const { name, call: signature } = pick(expressionFunctions);
    return pick([
      ...times(3, () => () => `${name}(${signature.split(',').map(inner).join(', ')})`),
      () => `(${inner()} ${pick(operators)} ${inner()})`,
      () => `CAST(${inner()} AS ${pick(['INTEGER', 'DATE', 'VARCHAR', 'DECIMAL(38, 10)'])})`,
      () => `CASE WHEN ${inner()} THEN ${inner()} END`,
    ])();
  };
  for (let run = 0; run < numRuns; run++) {
    const whole = `${term(1 + below(3))} IS NOT NULL`;
    const expression = below(3) ? whole : String(mangled(whole, [...'()\'";*\0', '--', '/*', 'NOT ', '-', '+1', 'é']));
    await attempt(expression, () => call('rules.checkExpression', { datasetId, expression }));
    const checks = [{ rule: 'notNull', columns: ['id'], filter: expression }];
    await attempt(expression, () => check(call, datasetId, { checks }));
  }
  await expectNoFaults();
});
