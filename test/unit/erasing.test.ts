import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Catalog } from '../../src-main/workspace/catalog';
import { scratch } from '../support/assay';

const files = scratch();

test.each([1, 600_000])(
  'what is erased from a catalog that holds %d other bytes is in none of its files',
  async (size) => {
    const folder = files.path('workspace');
    mkdirSync(folder);
    const catalog = await Catalog.open(folder, false, () => {});
    onTestFinished(() => catalog.close());
    for (const name of ['a private value', 'x'.repeat(size), 'another private value'])
      await catalog.write((run) => run('INSERT INTO disabledRules VALUES (?)', name));
    const holding = () => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('private'));
    expect(holding()).not.toEqual([]);
    await catalog.erase((run) => run("DELETE FROM disabledRules WHERE name NOT LIKE 'x%'"));
    expect(holding()).toEqual([]);
  },
);
