import assert from 'node:assert/strict';
import { assay, pythonPeer } from '../contenders.mjs';

const hasRows = (rows) => (output) => assert.equal(JSON.parse(output).countRows, rows);

const polars = (rows, ...args) =>
  pythonPeer({ library: 'polars', script: 'profile-polars.py', args, check: hasRows(rows) });

function regular({ rows, orders }) {
  const file = orders({ rows });
  return [assay(['profile', file, '--json'], hasRows(rows)), polars(rows, file)];
}

/** The broken line comes late, so that no reader can tell from the start of the file that it needs repair. */
function irregular({ rows, orders }) {
  const dialect = { rows, delimiter: ';', encoding: 'windows-1252' };
  const brokenRow = Math.ceil(rows * 0.999);
  const repaired = (output) => {
    hasRows(rows)(output);
    const noted = JSON.parse(output).import.notes.flatMap(({ lines = [] }) => lines.map(({ line }) => line));
    assert.deepEqual(noted, [brokenRow + 1]);
  };
  return [
    assay(['profile', orders({ ...dialect, brokenRow }), '--json'], repaired),
    // Polars refuses the broken line, so it gets the table without the fault, and is told the dialect.
    polars(rows, orders(dialect), dialect.delimiter, dialect.encoding),
  ];
}

export default [
  { name: 'profile-small', rows: 1000, contenders: regular },
  { name: 'profile-large', rows: 1_000_000, contenders: regular },
  { name: 'profile-irregular', rows: 1_000_000, contenders: irregular },
];
