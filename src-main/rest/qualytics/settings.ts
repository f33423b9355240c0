import { z } from 'zod';
import { inferenceLevel } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { operationSettings, type OperationSettings } from '@shared/operations/operation';
import { numbered } from './shapes';

const { shape } = operationSettings;
const level = inferenceLevel.unwrap();

export const settingsBody = z.strictObject({
  type: shape.type,
  datastore_id: numbered.nullable(),
  container_names: shape.tables.nullable(),
  container_tags: shape.tags.nullable(),
  max_records_analyzed_per_partition: z
    .union([z.int().min(1), z.literal(-1)], 'is a number of rows, or null or -1 for all')
    .nullish(),
  greater_than_time: shape.greaterThanTime,
  greater_than_batch: shape.greaterThanBatch,
  inference_threshold: level.nullish(),
  infer_threshold: level.nullish(),
  infer_constraints: z.union([level, z.boolean()]).nullish(),
  infer_as_draft: shape.asDraft,
});

/** Puts a body's batch threshold in quotes, since parsing JSON would round a number past 2^53. */
export const withExactBatch = (json: string): string =>
  json.replace(/("greater_than_batch"\s*:\s*)(-?\d+(?:\.\d+)?)(?=\s*[,}])/g, '$1"$2"');

/** The settings that a body asks for. */
export function settingsOf(body: z.output<typeof settingsBody>) {
  const { infer_constraints: constraints, max_records_analyzed_per_partition: limit } = body;
  const given = [
    body.inference_threshold,
    body.infer_threshold,
    constraints === true ? null : constraints === false ? 0 : constraints,
  ];
  const levels = new Set(given.filter((each) => typeof each === 'number'));
  if (levels.size > 1)
    throw new AssayError(
      'invalid_input',
      'inference_threshold, infer_threshold and infer_constraints are one setting, and they disagree.',
    );
  return {
    type: body.type,
    datastoreId: body.datastore_id,
    tables: body.container_names ?? [],
    tags: body.container_tags ?? [],
    recordLimit: limit === -1 ? null : limit,
    greaterThanTime: body.greater_than_time,
    greaterThanBatch: body.greater_than_batch,
    level: [...levels][0],
    asDraft: body.infer_as_draft,
  };
}

export const shownSettings = (settings: OperationSettings) => ({
  type: settings.type,
  container_names: settings.tables,
  container_tags: settings.tags,
  inference_threshold: settings.level,
  infer_as_draft: settings.asDraft,
  max_records_analyzed_per_partition: settings.recordLimit ?? -1,
  greater_than_time: settings.greaterThanTime,
  greater_than_batch: settings.greaterThanBatch,
});
