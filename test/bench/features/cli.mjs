import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assay } from '../contenders.mjs';
import { time } from '../race.mjs';
import { cleansers, clustered, countLines, pageRows, rowChecks } from './work.mjs';

/** Each is a whole process, which reads the file for itself. */
export default function session({ file, rows, folder, chosen, record }) {
  const out = (name) => ['--out', join(folder, name)];
  const written = (name) => readFileSync(join(folder, name));
  function recipe(name, checks) {
    writeFileSync(join(folder, `${name}.json`), JSON.stringify({ checks }));
    return ['--recipe', join(folder, `${name}.json`)];
  }
  const json = (command, options, holds) =>
    assay([command, file, ...options, '--json'], (output) =>
      assert.ok(holds(JSON.parse(output)), `${command} is wrong.`),
    );
  const checking = (name, specs) =>
    json(
      'check',
      recipe(name, specs),
      ({ checks }) => checks.filter(({ countFailed }) => countFailed !== null).length === specs.length,
    );

  const commands = {
    import: json('profile', [], ({ countRows }) => countRows === rows),
    grid: json('read', ['--limit', String(pageRows)], (page) => page.rows.length === Math.min(rows, pageRows)),
    checks: checking('checks', rowChecks),
    cleansers: checking('cleansers', cleansers),
    inference: json('suggest', [], ({ checks }) => checks.length > 0),
    problems: assay(['problems', file], (output) => assert.match(output, /findings?, in|Nothing looks wrong/)),
    duplicates: json('duplicates', [], ({ countSurplus }) => countSurplus === 0),
    'fuzzy-duplicates': json('duplicates', ['--fuzzy'], ({ countSurplus }) => countSurplus < rows / 100),
    correlation: json('correlate', ['--method', 'pearson'], ([{ coefficients }]) => coefficients.length > 5),
    'k-means': json('cluster', ['--columns', clustered.join()], ({ clusters }) => clusters.length === 3),
    export: json(
      'clean',
      [...recipe('tidy', [{ rule: 'cleanse_usa_state', columns: ['state'] }]), ...out('out.csv')],
      () => countLines(written('out.csv')) === rows + 1,
    ),
    report: assay(['report', file, ...out('report.html')], () =>
      assert.ok(written('report.html').includes('unit_price')),
    ),
  };
  for (const name of chosen) record(name, { seconds: time(commands[name]) });
}
