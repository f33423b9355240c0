import type { Dataset, Version } from '@shared/datasets/dataset';
import { AssayError } from '@shared/errors';
import { datasets as table } from '@shared/datasets/procedures';
import type { DatasetStep } from '@shared/steps/step';
import { counted } from '@shared/wording';
import { isNumeric, isTemporal } from '../../engine/values/value';
import { settingsByName, type StoredDataset, type StoredVersion } from '../../workspace/datasets';
import { currentVerdict } from '../checks/verdicts';
import type { Context } from '../context';
import { family } from '../family';
import { startUpdate } from '../steps/update';
import { deleteDeliveries } from './deliveries';
import { deleteDataset } from './removal';

function publicVersion({ analyses }: Context, version: StoredVersion, deliveryId: string): Version {
  const { fileId, snapshotId, profileId, fingerprint, columnSettings, step, ...shown } = version;
  return { ...shown, stepId: step?.id ?? null, deliveryId, analysis: analyses.latestOf(version.id) };
}

function publicVersions(context: Context, datasetId: string): Version[] {
  const deliveries = new Map<string, string>();
  return context.datasets.versionsOf(datasetId).map((version) => {
    deliveries.set(version.id, version.step ? deliveries.get(version.madeFrom!)! : version.id);
    return publicVersion(context, version, deliveries.get(version.id)!);
  });
}

const publicDataset = (context: Context, dataset: StoredDataset): Dataset => ({
  ...dataset,
  version: publicVersion(context, dataset.version, context.datasets.deliveryOf(dataset.version).id),
  verdict: currentVerdict(context, dataset),
});

function publicSteps({ datasets, steps }: Context, { id: datasetId, version, misfit }: StoredDataset): DatasetStep[] {
  const effects = new Map(datasets.lineOf(version).map(({ step }) => [step?.id, step?.effect]));
  return steps.of(datasetId).map(({ id, sentence, enabled, doneIn }) => {
    const [effect, cause] = [effects.get(id) ?? null, id === misfit?.stepId ? misfit.cause : null];
    const isDone = effect || doneIn?.includes(datasets.deliveryOf(version).id);
    const state = !enabled ? 'off' : isDone ? 'applied' : cause ? 'misfit' : 'waiting';
    return { id, sentence, enabled, state, cause, effect };
  });
}

async function checkIncremental({ datasets, results }: Context, datasetId: string, column: string): Promise<void> {
  const { variables } = await results.profileOf(datasets.get(datasetId).version);
  const type = variables.find(({ name }) => name === column)?.type;
  if (!type) throw new AssayError('invalid_input', `There is no column named ${column}.`);
  if (!isNumeric(type) && !isTemporal(type))
    throw new AssayError(
      'invalid_input',
      `${column} cannot be the incremental column: it holds neither times nor numbers.`,
    );
}

export default family(table, {
  'datasets.list': (_, context) => context.datasets.list().map((dataset) => publicDataset(context, dataset)),

  async 'datasets.get'({ datasetId }, context) {
    const { datasets, results, tables } = context;
    await tables.settle(datasets.get(datasetId).version);
    const dataset = datasets.get(datasetId);
    const shown = {
      ...publicDataset(context, dataset),
      versions: publicVersions(context, datasetId),
      steps: publicSteps(context, dataset),
    };
    const profile = await results.profileOf(dataset.version);
    const settingsOf = settingsByName(dataset.version.columnSettings);
    return {
      ...shown,
      profile: { ...profile, inputDataSetName: dataset.name },
      columnSettings: profile.variables.map(({ name }) => settingsOf(name)),
    };
  },

  async 'datasets.update'({ datasetId, ...change }, context) {
    const { datasets, announce } = context;
    if (typeof change.incrementalColumn === 'string')
      await checkIncremental(context, datasetId, change.incrementalColumn);
    await datasets.update(datasetId, change);
    announce({ type: 'dataset', datasetId });
    return publicDataset(context, datasets.get(datasetId));
  },

  async 'datasets.delete'({ datasetId }, context) {
    context.datasets.get(datasetId);
    await deleteDataset(context, datasetId);
  },

  'datasets.deleteVersions'({ datasetId, versionIds }, context) {
    const { datasets, jobs, user } = context;
    const title = `Delete ${counted(new Set(versionIds).size, 'version')} of ${datasets.get(datasetId).name}`;
    return jobs.add({ type: 'delete', title, datasetId, requestedBy: user }, (work) =>
      deleteDeliveries(context, work, datasetId, versionIds),
    );
  },

  'datasets.useDelivery'({ datasetId, versionId }, context) {
    if (context.datasets.withVersion(versionId).id !== datasetId)
      throw new AssayError('not_found', `${context.datasets.get(datasetId).name} has no such version.`);
    const deliveryId = context.datasets.deliveryOf(context.datasets.version(versionId)).id;
    return startUpdate(context, datasetId, 'Use another delivery of', { deliveryId });
  },
});
