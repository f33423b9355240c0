import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { duplicated, pairwiseF1 } from '../../support/duplicated.mjs';
import { assay } from '../contenders.mjs';

const fuzzy = (file, check) => [assay(['duplicates', file, '--fuzzy', '--json'], (out) => check(JSON.parse(out)))];

/** Customers recur among the orders, and must not be taken for duplicates. */
const ofOrders = ({ rows, orders }) =>
  fuzzy(orders({ rows }), ({ countSurplus }) => assert.ok(countSurplus < rows / 100));

function ofPeople({ rows, folder }) {
  // One person in five has two more rows, on average.
  const { csv, entities } = duplicated('people', { count: Math.round(rows / 1.4) });
  const file = join(folder, `people-${rows}.csv`);
  writeFileSync(file, csv);
  return fuzzy(file, ({ groups }) => {
    const found = groups.map((group) => group.rows);
    assert.ok(pairwiseF1(found, entities) > 0.95);
  });
}

export default [
  { name: 'fuzzy-orders-quarter', rows: 250_000, contenders: ofOrders },
  { name: 'fuzzy-orders-whole', rows: 1_000_000, contenders: ofOrders },
  { name: 'fuzzy-people', rows: 1_000_000, contenders: ofPeople },
];
