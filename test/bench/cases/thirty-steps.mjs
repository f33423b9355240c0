import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../support/bundle.mjs';
import { spreadOf } from '../race.mjs';

/** A step's time runs until its job has ended, and the profile and the first page of rows are there. */
async function describe({ rows, orders, folder }) {
  const program = await bundle(join(import.meta.dirname, '../thirty-steps.ts'), 'thirty-steps');
  const output = execFileSync(process.execPath, [program, orders({ rows }), mkdtempSync(join(folder, 'steps-'))]);
  const { timed, growth, peakMegabytes } = JSON.parse(output);
  const time = ({ seconds }) => `${seconds.toFixed(2)} s`;
  const slow = timed.filter(({ seconds }) => seconds >= 1).map((step) => `${step.label} (${time(step)})`);
  return [
    `first ${time(timed[0])}, median ${spreadOf(timed.map(({ seconds }) => seconds)).median.toFixed(2)} s`,
    `thirtieth ${time(timed[29])}`,
    `over a second: ${slow.join(', ') || 'none'}`,
    `the workspace grew by ${growth.toFixed(2)} times the file`,
    `peak memory ${Math.round(peakMegabytes)} MB`,
  ].join('; ');
}

export default [{ name: 'thirty-steps', rows: 1_000_000, describe }];
