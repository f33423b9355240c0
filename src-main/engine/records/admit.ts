import { AssayError } from '@shared/errors';
import { channelLimits, type PipelineDefinition } from '@shared/pipelines/pipeline';
import { leavesOf } from '@shared/pipelines/record-schema';
import { tooMany } from './caps';
import { keysOf, rowFinder, valueAt } from './paths';
import { misfitTest, type JsonRecord } from './read';
import { bySlice } from './slices';
import { textOf } from './values';

export const misfitError = ({ name }: PipelineDefinition, index: number, misfit: string): AssayError =>
  new AssayError('invalid_input', `Record ${index + 1} does not fit the pipeline ${name}: ${misfit}.`);

/** Throws unless the pipeline can take every one of the records. */
export async function admit(pipeline: PipelineDefinition, given: unknown[]): Promise<JsonRecord[]> {
  if (given.length > channelLimits.records) throw tooMany(channelLimits.records, 'records');
  const test = misfitTest(pipeline.schema);
  const finders = pipeline.steps.map(({ fields }) => rowFinder(fields));
  let verdicts = 0;
  const admitOne = (record: unknown, index: number) => {
    const misfit = test(record, '');
    if (misfit) throw misfitError(pipeline, index, misfit);
    for (const rowsOf of finders) {
      verdicts += rowsOf(record as JsonRecord).length;
      if (verdicts > channelLimits.verdicts) throw tooMany(channelLimits.verdicts, 'verdicts');
    }
    return record as JsonRecord;
  };
  return bySlice(given, (slice, start) => slice.map((record, index) => admitOne(record, start + index)));
}

/** The request identifier of each record as it came, or '' for none. */
export function identifiersIn({ schema, requestIdField }: PipelineDefinition, records: JsonRecord[]): string[] {
  if (requestIdField === null) return [];
  const [place, type] = [keysOf(requestIdField), leavesOf(schema).get(requestIdField)!];
  return records.map((record) => textOf(valueAt(record, place), type));
}
