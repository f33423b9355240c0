import type { DatasetDetail, Version } from '@shared/datasets/dataset';
import { counted } from '@shared/wording';
import { notifyFailure } from '../components/notify';
import { runJob } from '../state/jobs';

export interface Delivery {
  /** Its place among the dataset's deliveries, from 1. */
  number: number;
  imported: Version;
  /** What the steps last made of it. */
  result: Version;
}

/** Oldest first. */
export function deliveriesOf({ version, versions, steps }: DatasetDetail): Delivery[] {
  const lastStepId = steps.findLast(({ enabled }) => enabled)?.id ?? null;
  const families = Map.groupBy(versions, ({ deliveryId }) => deliveryId);
  return [...families.values()].map((family, index) => ({
    number: index + 1,
    imported: family[0]!,
    // A version made by a step that has since been removed may be kept for its runs of checks.
    result:
      family.find(({ id }) => id === version.id) ??
      family.findLast(({ stepId }) => stepId === lastStepId) ??
      family.at(-1)!,
  }));
}

/** The table as its file was read, before anything was done to it. */
export function importOf(dataset: DatasetDetail, version: Version): Version {
  const parent = dataset.versions.find(({ id }) => id === version.madeFrom);
  return parent ? importOf(dataset, parent) : version;
}

export function countStepsIn(dataset: DatasetDetail, { stepId, madeFrom }: Version): number {
  const parent = stepId && dataset.versions.find(({ id }) => id === madeFrom);
  return parent ? 1 + countStepsIn(dataset, parent) : 0;
}

/** Such as "delivery 2 after 3 steps". */
export function nameOfVersion(dataset: DatasetDetail, version: Version): string {
  const { number } = deliveriesOf(dataset).find(({ imported }) => imported.id === version.deliveryId)!;
  const count = countStepsIn(dataset, version);
  return `delivery ${number}${count > 0 ? ` after ${counted(count, 'step')}` : ''}`;
}

export const switchDelivery = (datasetId: string, versionId: string): void =>
  void runJob('datasets.useDelivery', { datasetId, versionId }).catch(notifyFailure);
