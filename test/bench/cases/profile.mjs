import assert from 'node:assert/strict';
import { join } from 'node:path';
import { assay, pythonPeer, qsvPeer } from '../contenders.mjs';
import { writeShape } from '../shapes.mjs';

const hasRows = (rows) => (output) => assert.equal(JSON.parse(output).countRows, rows);

const polars = (rows, ...args) =>
  pythonPeer({ library: 'polars', script: 'profile-polars.py', args, check: hasRows(rows) });

const everyone = (rows, file) => [
  assay(['profile', file, '--json'], hasRows(rows)),
  polars(rows, file),
  qsvPeer({ script: 'profile-qsv.mjs', args: [file], check: hasRows(rows) }),
];

const regular = ({ rows, orders }) => everyone(rows, orders({ rows }));

const shaped = (shape, rows) => ({
  name: `profile-${shape}`,
  rows,
  contenders({ rows, folder }) {
    const file = join(folder, `${shape}.csv`);
    writeShape(file, shape, rows);
    return everyone(rows, file);
  },
});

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
  { name: 'profile-medium', rows: 100_000, contenders: regular },
  { name: 'profile-large', rows: 1_000_000, contenders: regular },
  { name: 'profile-irregular', rows: 1_000_000, contenders: irregular },
  shaped('wide', 10_000),
  shaped('text', 50_000),
  shaped('distinct', 1_000_000),
  shaped('numbers', 1_000_000),
  {
    name: 'profile-ten-million',
    rows: 10_000_000,
    onlyByName: true,
    contenders: (given) => regular(given).slice(0, 1),
  },
];
