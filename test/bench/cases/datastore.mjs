import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assay } from '../contenders.mjs';

const files = 200;

/** The first profile of a folder, at the default level, in a workspace that is kept on disk. */
function contenders({ rows, orders, folder }) {
  const [source, workspace] = [join(folder, 'small-files'), join(folder, 'small-files-workspace')];
  const [header, ...lines] = readFileSync(orders({ rows }), 'utf8').trimEnd().split('\n');
  const each = Math.floor(lines.length / files);
  mkdirSync(source);
  for (let file = 0; file < files; file++)
    writeFileSync(
      join(source, `part_${file}.csv`),
      [header, ...lines.slice(file * each, (file + 1) * each), ''].join('\n'),
    );

  const startAfresh = () => {
    rmSync(workspace, { recursive: true, force: true });
    const [program, ...args] = assay([
      'datastore',
      'add',
      'parts',
      '--folder',
      source,
      '--workspace',
      workspace,
    ]).command;
    assert.equal(spawnSync(program, args).status, 0);
  };
  startAfresh();
  return [
    assay(['datastore', 'profile', 'parts', '--workspace', workspace, '--json'], (output) => {
      const { counts, results } = JSON.parse(output);
      assert.deepEqual([counts.tablesDone, counts.records], [files, files * each]);
      assert.ok(results.every(({ unchanged }) => !unchanged));
      startAfresh();
    }),
  ];
}

export default [{ name: 'folder-200-files', rows: 20_000, contenders }];
