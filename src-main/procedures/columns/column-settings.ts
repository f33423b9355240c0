import { isDeepStrictEqual } from 'node:util';
import { readingIn, withReading, type ColumnSettings } from '@shared/columns/profile';
import { AssayError } from '@shared/errors';
import type { Step } from '@shared/steps/step';
import type { Work } from '../../jobs/queue';
import { settingsByName } from '../../workspace/datasets';
import type { Context } from '../context';
import { updateDataset } from '../steps/update';

/**
 * Replaces the settings of some columns of the version in use. They hold for the raw file, and so for the next one. But
 * the reading of a column that a rule has rewritten says nothing of the raw file, so it becomes a step.
 */
export async function configureColumns(
  context: Context,
  work: Work,
  datasetId: string,
  columns: { name: string; settings: ColumnSettings }[],
): Promise<void> {
  const { datasets, results, steps } = context;
  const { version } = datasets.get(datasetId);
  const { variables } = await results.profileOf(version);
  const byId = new Map(steps.of(datasetId).map((stored) => [stored.id, stored]));
  const rewritten = new Set<string>();
  for (const { step } of datasets.lineOf(version)) {
    const stored = step && byId.get(step.id);
    if (stored && !['replace', 'edit'].includes((await steps.definitionOf(stored)).step))
      for (const name of step.effect.columns) rewritten.add(name);
  }
  const raw = new Map(datasets.deliveryOf(version).columnSettings);
  const inUse = settingsByName(version.columnSettings);
  const add: Step[] = [];
  for (const { name, settings } of columns) {
    if (!variables.some((variable) => variable.name === name))
      throw new AssayError('invalid_input', `There is no column named ${name}.`);
    raw.set(name, rewritten.has(name) ? withReading(settings, raw.get(name) ?? {}) : settings);
    if (rewritten.has(name) && !isDeepStrictEqual(readingIn(settings), readingIn(inUse(name))))
      add.push({ step: 'readAs', column: name, ...readingIn(settings) });
  }
  await updateDataset(context, work, datasetId, { columnSettings: [...raw], add });
}
