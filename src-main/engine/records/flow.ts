import { stringify } from 'lossless-json';
import { AssayError } from '@shared/errors';
import { channelLimits, type PipelineDefinition } from '@shared/pipelines/pipeline';
import { leavesOf, verdictField, type ScalarType } from '@shared/pipelines/record-schema';
import type { Category } from '@shared/rules/rule';
import type { Judgement, RecordJudge } from '../rules/record-judge';
import { copyOf, pathOf, rowFinder, setAt, valueAt, type Place } from './paths';
import type { JsonRecord } from './read';
import { bySlice } from './slices';
import { kinds, textOf } from './values';

interface Verdict {
  rule: string;
  fields: string[];
  tag_value: string;
  tag_category: Category;
  /** Those that are not in the record itself. */
  outputs?: Record<string, string>;
}

export interface Processed {
  /** The cleansed record with its verdicts, on one line. */
  json: string;
  category: Category;
}

interface Cell {
  place: Place;
  type: ScalarType;
  text: string;
}

const gravestFirst = ['INVALID', 'CLEANSED', 'MISSING'] as const;

/** Puts cleansed values in the record. It keeps to its schema, so none goes in unless all fit their fields. */
function apply(record: JsonRecord, cells: Cell[], { outputs }: RecordJudge, judged: Judgement) {
  const changes: [Place, unknown][] = [];
  const apart: [string, string][] = [];
  for (const [index, { name, replaces }] of outputs.entries()) {
    const [text, cell] = [judged.outputs[index]!, cells[replaces ?? -1]];
    if (!cell) apart.push([name, text]);
    else if (text !== cell.text) {
      const kind = kinds[cell.type];
      const value = text === '' && cell.type !== 'string' ? null : kind.from(text);
      if (value === null || kind.fits(value)) changes.push([cell.place, value]);
      else {
        const all = Object.fromEntries(outputs.map((output, place) => [output.name, judged.outputs[place]!]));
        return { tag_value: 'OUTPUT_DOES_NOT_FIT', tag_category: 'INVALID' as const, outputs: all };
      }
    }
  }
  for (const [place, value] of changes) setAt(record, place, value);
  const extra = apart.length > 0 ? Object.fromEntries(apart) : undefined;
  return { tag_value: judged.tag, tag_category: judged.category, outputs: extra };
}

async function runSlice(
  { name, schema, steps }: PipelineDefinition,
  judges: RecordJudge[],
  given: JsonRecord[],
  deadline: number,
): Promise<Processed[]> {
  const leaves = leavesOf(schema);
  const passing = given.map((record) => ({ record: copyOf(record), verdicts: [] as Verdict[] }));
  for (const [index, { rule, fields }] of steps.entries()) {
    const [judge, rowsOf, types] = [judges[index]!, rowFinder(fields), fields.map((path) => leaves.get(path)!)];
    const rows = passing.flatMap(({ record, verdicts }) =>
      rowsOf(record).map((places) => ({
        record,
        verdicts,
        cells: places.map((place, at) => ({
          place,
          type: types[at]!,
          text: textOf(valueAt(record, place), types[at]!),
        })),
      })),
    );
    if (rows.length === 0) continue;
    if (performance.now() > deadline)
      throw new AssayError(
        'limit_exceeded',
        `The pipeline ${name} was stopped after ${channelLimits.stepsSeconds} seconds on these records. Send them in parts.`,
      );
    const judged = await judge.judge(rows.map(({ cells }) => cells.map(({ text }) => text)));
    for (const [row, { record, verdicts, cells }] of rows.entries())
      verdicts.push({
        rule,
        fields: cells.map(({ place }) => pathOf(place)),
        ...apply(record, cells, judge, judged[row]!),
      });
  }
  return passing.map(({ record, verdicts }) => {
    const category = gravestFirst.find((grave) => verdicts.some((found) => found.tag_category === grave)) ?? 'VALID';
    const quality = { pipeline: name, tag_category: category, steps: verdicts };
    return { json: stringify({ ...record, [verdictField]: quality })!, category };
  });
}

/** Takes records that fit the schema through the steps, each of which sees what those before it left. */
export function runSteps(
  pipeline: PipelineDefinition,
  judges: RecordJudge[],
  records: JsonRecord[],
): Promise<Processed[]> {
  const deadline = performance.now() + channelLimits.stepsSeconds * 1000;
  return bySlice(records, (slice) => runSlice(pipeline, judges, slice, deadline));
}
