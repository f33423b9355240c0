import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bundle } from '../../support/bundle.mjs';
import { assay, pythonPeer } from '../contenders.mjs';

const columns = 'quantity,unit_price,billed,paid,age';

/** The coefficients above the diagonals, or the inertia. */
function figuresOf(result) {
  if (!Array.isArray(result)) return result.figures ?? [result.inertia];
  return result.flatMap(({ coefficients }) => coefficients.flatMap((row, index) => row.slice(index + 1)));
}

/** Holds every run of every contender to the figures of the first. */
function agreeing(isNear) {
  let first;
  return (output) => {
    const printed = JSON.parse(output);
    const figures = figuresOf(printed.result ?? printed);
    first ??= figures;
    assert.ok(figures.length > 0 && figures.length === first.length);
    figures.forEach((figure, index) => assert.ok(isNear(figure, first[index]), `${figure} is not ${first[index]}`));
  };
}

/** The whole process, and then the computation alone on a table that is already read. */
function cases(name, task, methods) {
  const near = methods ? (a, b) => Math.abs(a - b) < 1e-8 : (a, b) => Math.abs(a / b - 1) < 0.02;
  const extra = methods ? [methods] : [];
  const peer = (file, check) =>
    pythonPeer({
      library: methods ? 'scipy' : 'sklearn',
      script: 'relations.py',
      args: [task, file, columns, ...extra],
      check,
    });

  function whole({ rows, orders }) {
    const [file, check] = [orders({ rows }), agreeing(near)];
    const options = ['--columns', columns, '--json', ...(methods ? ['--method', methods] : [])];
    return [assay([task, file, ...options], check), peer(file, check)];
  }

  async function alone({ rows, orders, folder }) {
    const [file, check] = [orders({ rows }), agreeing(near)];
    const steps = await bundle(join(import.meta.dirname, '../steps.ts'), 'steps');
    const ours = { name: 'Assay', command: [process.execPath, steps, task, file, folder, columns, ...extra], check };
    return [ours, peer(file, check)].map((each) => ({ ...each, secondsIn: (output) => JSON.parse(output).seconds }));
  }

  return [
    { name: `${name}-whole`, rows: 1_000_000, contenders: whole },
    { name: `${name}-alone`, rows: 1_000_000, contenders: alone },
  ];
}

export default [
  ...cases('correlate-all', 'correlate', 'pearson,spearman,kendall'),
  ...cases('correlate-kendall', 'correlate', 'kendall'),
  ...cases('cluster', 'cluster'),
];
