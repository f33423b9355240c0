import { AssayError } from '@shared/errors';
import { records } from '@shared/records/procedures';
import { counted } from '@shared/wording';
import { checkRecordCount } from '../../engine/records/caps';
import { bySlice } from '../../engine/records/slices';
import { markersAmong } from '../../engine/rules/record-markers';
import { family } from '../family';
import { judgeOf } from './judges';

/** Whoever hears of new counts reads them, which saves them, so they are announced no more often than this. */
const announceAfterMs = 1000;

const isId = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

function textsOf(record: unknown, row: number, inputs: string[]): string[] {
  const refuse = (fault: string) =>
    new AssayError('invalid_input', `Record ${row + 1} ${fault}. The rule takes ${inputs.join(', ')}.`);
  if (typeof record !== 'object' || record === null) throw refuse('is not an object');
  if (Array.isArray(record) && record.length !== inputs.length) throw refuse(`has ${counted(record.length, 'value')}`);
  const unknown = Array.isArray(record) ? undefined : Object.keys(record).find((name) => !inputs.includes(name));
  if (unknown !== undefined) throw refuse(`has a value named ${unknown}`);
  return inputs.map((name, place) => {
    const key = Array.isArray(record) ? place : name;
    const value = Object.hasOwn(record, key) ? (record as Record<string, unknown>)[key] : null;
    if (typeof value === 'string') return value;
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    if (value === null || value === undefined) return '';
    throw refuse(`has a list or an object as ${name}`);
  });
}

export default family(records, {
  async 'records.judge'({ rule, params, rows }, context) {
    const name = isId.test(rule) ? context.rules.get(rule).name : rule;
    const usual = await judgeOf(context, name, params);
    const { inputs, outputs } = usual;
    checkRecordCount(rows.length, Math.max(inputs.length, outputs.length));
    const texts = await bySlice<unknown, string[]>(rows, (slice, start) =>
      slice.map((record, row) => textsOf(record, start + row, inputs)),
    );
    const columns = inputs.map((_, place) => texts.map((row) => row[place]!));
    const markers = await markersAmong(context.database.interactive(), context.now(), columns);
    const judge = markers.length > 0 ? await judgeOf(context, name, params, markers) : usual;
    const judged = await judge.judge(texts);
    const key = { day: context.now().slice(0, 10), rule: name, requestedBy: context.user };
    if (context.transactions.add(key, judged))
      setTimeout(() => context.announce({ type: 'pipelines' }), announceAfterMs).unref();
    return {
      columns: [...outputs.map((output) => output.name), 'tag_value', 'tag_category'],
      rows: await bySlice(judged, (slice) => slice.map(({ outputs, tag, category }) => [...outputs, tag, category])),
    };
  },

  'records.counts': ({ limit, offset }, { transactions }) => transactions.list(limit, offset),
});
