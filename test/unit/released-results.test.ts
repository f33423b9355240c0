import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';

const files = scratch();

describe('in a workspace that release 0.1.0 wrote', () => {
  let assay, released, datasetId;
  const { call, finish } = driving(() => assay, files);
  beforeAll(async () => {
    const cwd = dirname(files.path());
    execFileSync('tar', ['-xzf', resolve(import.meta.dirname, '../workspaces/results-by-0.1.0.tar.gz')], { cwd });
    released = JSON.parse(readFileSync(join(cwd, 'answers.json'), 'utf8'));
    datasetId = released.sides.new.datasetId;
    assay = await openAssay({ folder: join(cwd, 'workspace'), resources });
  });
  afterAll(() => assay.close());

  test('inferred checks are known again, so none is repeated and a dismissed one does not return', async () => {
    await finish(call('inference.run', { datasetId, level: 5, asDraft: true }));
    const outline = (checks) => checks.map(({ id, status, spec, inferred }) => [id, status, spec, inferred.key]);
    expect(released.checks.at(-1).status).toBe('archived');
    const subjectOf = ({ spec }) => `${spec.rule} ${spec.columns}`;
    const known = new Set(released.checks.map(subjectOf));
    const checks = (await call('checks.list', { datasetId })).filter((check) => known.has(subjectOf(check)));
    expect(outline(checks)).toEqual(outline(released.checks));
  });

  test('a comparison opens, and its key stays when it is made again', async () => {
    const { sides, comparison } = released;
    expect(await call('comparisons.get', sides)).toEqual({
      ...comparison,
      old: { ...comparison.old, name: 'parcels, delivery 1' },
      new: { ...comparison.new, name: 'parcels, delivery 2' },
    });
    expect((await call('comparisons.rows', { ...sides, kind: 'added' })).total).toBe(comparison.rows.added);
    await finish(call('columns.configure', { datasetId, columns: [{ name: 'id', settings: { businessImpact: 1 } }] }));
    await finish(call('comparisons.run', sides));
    expect((await call('comparisons.get', sides)).rows).toEqual(comparison.rows);
  });

  test('a stored finding can be fixed, and a dismissed one stays dismissed afterwards', async () => {
    const dismissed = ({ findings }) => findings.flatMap(({ id, dismissed }) => (dismissed ? id : []));
    expect(await call('problems.get', { datasetId })).toEqual(released.problems);
    const { id: findingId, countFixable } = released.problems.findings.find((each) => each.countFixable > 0);
    const { result } = await finish(call('problems.fix', { datasetId, findingId }));
    expect(result.countChangedCells).toBe(countFixable);
    await finish(call('problems.find', { datasetId }));
    expect(dismissed(released.problems)).toHaveLength(1);
    expect(dismissed(await call('problems.get', { datasetId }))).toEqual(dismissed(released.problems));
  });
});
