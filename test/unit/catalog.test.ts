import { cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Catalog } from '../../src-main/workspace/catalog';
import { scratch } from '../support/assay';

const files = scratch();
const add = (catalog, name) => catalog.write((run) => run('INSERT INTO disabledRules VALUES (?)', name));
const shortNames = (catalog) =>
  catalog.all('SELECT name FROM disabledRules WHERE length(name) < 99 ORDER BY rowid').map(({ name }) => name);

/** A catalog too large to be written whole at each change, and a way to see what a crash would leave of it. */
async function large() {
  const folder = files.path('workspace');
  mkdirSync(folder);
  const catalog = await Catalog.open(folder, false, () => {});
  await add(catalog, 'x'.repeat(600_000));
  const afterCrash = async (damage?) => {
    const copy = files.path('copy');
    cpSync(folder, copy, { recursive: true });
    damage?.(copy);
    const warnings = [];
    const reopened = await Catalog.open(copy, true, (warning) => warnings.push(warning));
    return {
      names: shortNames(reopened),
      warnings: warnings.length,
      files: readdirSync(copy)
        .map((name) => name.replace(/-\d+/, ''))
        .sort(),
    };
  };
  return { folder, catalog, afterCrash };
}
const whole = ['catalog-copy.sqlite', 'catalog.sqlite'];
const truncate =
  (...names) =>
  (folder) =>
    names.forEach((name) => writeFileSync(join(folder, name), ''));

test('a change to a large catalog writes only a journal, which a crash does not lose and closing takes in', async () => {
  const { folder, catalog, afterCrash } = await large();
  const before = statSync(join(folder, 'catalog.sqlite')).ino;
  for (const name of ['a', 'b']) await add(catalog, name);
  expect(statSync(join(folder, 'catalog.sqlite')).ino).toBe(before);
  expect(await afterCrash()).toEqual({ names: ['a', 'b'], warnings: 0, files: whole });
  await catalog.close();
  expect([readdirSync(folder).sort(), (await afterCrash()).names]).toEqual([whole, ['a', 'b']]);
});

test('damage to one file of each pair loses nothing, and to both journals is told', async () => {
  const { catalog, afterCrash } = await large();
  await add(catalog, 'a');
  expect(await afterCrash(truncate('catalog.sqlite', 'journal.sqlite'))).toMatchObject({ names: ['a'], warnings: 1 });
  expect(await afterCrash(truncate('journal.sqlite', 'journal-copy.sqlite'))).toEqual({
    names: [],
    warnings: 1,
    files: [whole[0], whole[1], 'journal-damaged.sqlite'],
  });
});

test('a journal that outlived the save that took it in is not applied twice', async () => {
  const { folder, catalog, afterCrash } = await large();
  await add(catalog, 'a');
  const stale = files.path('journal.sqlite');
  cpSync(join(folder, 'journal.sqlite'), stale);
  await add(catalog, 'y'.repeat(300_000));
  expect(await afterCrash((copy) => cpSync(stale, join(copy, 'journal.sqlite')))).toEqual({
    names: ['a'],
    warnings: 0,
    files: whole,
  });
});

test('a change that cannot be saved never happened, and those before it stand', async () => {
  const { folder, catalog, afterCrash } = await large();
  await add(catalog, 'a');
  rmSync(join(folder, 'journal.sqlite'));
  mkdirSync(join(folder, 'journal.sqlite'));
  await expect(add(catalog, 'b')).rejects.toThrow();
  rmSync(join(folder, 'journal.sqlite'), { recursive: true });
  await add(catalog, 'c');
  expect([shortNames(catalog), (await afterCrash()).names]).toEqual([
    ['a', 'c'],
    ['a', 'c'],
  ]);
});
