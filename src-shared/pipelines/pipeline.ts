import { z } from 'zod';
import { arrayOf, identifiersOf, innermostArray, leavesOf, recordSchema } from './record-schema';
import type { Category } from '../rules/rule';

export const channelLimits = {
  /** Reading exact JSON holds the event loop, so a request is kept to what is read in a few hundredths of a second. */
  requestBytes: 2 ** 20,
  records: 10_000,
  /** In a request: one for each step and record, or for each item if the step looks into an array. */
  verdicts: 100_000,
  /** For all the steps on one request. */
  stepsSeconds: 60,
  waitMilliseconds: 600_000,
  /** How far a listener may fall behind. */
  backlogBytes: 16 * 2 ** 20,
} as const;

export const channelPath = (name: string): string => `/channel/v1/${name}`;

const channelName = z
  .string()
  .trim()
  .regex(/^[A-Za-z\d][\w-]{0,62}$/, 'is part of an address, so use up to 63 letters, digits, hyphens and underscores');

const step = z.strictObject({
  rule: z.string().trim().min(1, 'choose a rule'),
  /** The path of one for each of the rule's inputs, in order. */
  fields: z.array(z.string()).min(1, 'a step needs a field').max(100),
  params: z.record(z.string(), z.unknown()).default({}),
});
export type PipelineStep = z.output<typeof step>;

export const pipelineDefinition = z
  .strictObject({
    name: channelName,
    schema: recordSchema,
    steps: z.array(step).max(100),
    source: channelName.nullable().default(null),
    sink: channelName.nullable().default(null),
    /** With one, the pipeline answers requests under its own name. */
    requestIdField: z.string().nullable().default(null),
  })
  .superRefine(({ schema, steps, source, requestIdField }, context) => {
    const refuse = (path: PropertyKey[], message: string) => context.addIssue({ code: 'custom', path, message });
    const leaves = leavesOf(schema);
    for (const [index, { fields }] of steps.entries()) {
      const array = innermostArray(fields);
      for (const [place, path] of fields.entries()) {
        const at = ['steps', index, 'fields', place];
        if (!leaves.has(path)) refuse(at, `the schema has no single value at ${path}`);
        else if (!array.startsWith(arrayOf(path))) refuse(at, `${path} and ${array} are in different arrays`);
      }
    }
    if (requestIdField !== null && !identifiersOf(schema).includes(requestIdField))
      refuse(['requestIdField'], `${requestIdField} is not a string or integer field outside any array`);
    if (source === null && requestIdField === null)
      refuse(['source'], 'no record could reach the pipeline. Give it a source channel, or a request identifier field');
  });
export type PipelineDefinition = z.output<typeof pipelineDefinition>;

export interface StoredPipeline extends PipelineDefinition {
  id: string;
  running: boolean;
  createdAt: string;
  updatedAt: string;
}

/** Since the pipeline, or Assay, was last started. `processed` is the sum of the four categories. */
export interface PipelineCounts extends Record<Lowercase<Category>, number> {
  processed: number;
  /** Requests, not records: those turned away for what they held. */
  refused: number;
}

export interface Pipeline extends StoredPipeline {
  counts: PipelineCounts;
  /** Clients that are reading its sink channel now. */
  listeners: number;
}
