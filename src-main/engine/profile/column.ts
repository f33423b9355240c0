import { semanticTypes, type ColumnMeasures, type ColumnSettings, type Reading } from '@shared/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { textReading, typedReading } from './choose-reading';
import type { Conventions, Evidence } from './evidence';
import type { Listed } from './frequencies';
import { measureFewValues, measureValues, type ValueMeasures } from './measure-values';
import { semanticTypeOf } from './semantic-types';
import { cellsIn, countShapes, countShapesByPlace, shapeLimit, unmarkedTotals, type Shape } from './shapes';

const patternCount = 10;
const [fewValues, fewCells, shortText] = [1000, 50_000, 1000];

function measureText(
  shapes: Shape[],
  reading: Reading,
  totals?: Pick<Shape, 'minLength' | 'maxLength'>,
): Pick<ColumnMeasures, 'minLength' | 'maxLength' | 'patterns'> {
  const filled = shapes.filter(({ marker }) => marker === null || (marker !== '' && !reading.markers.includes(marker)));
  const patterns = new Map<string, ColumnMeasures['patterns'][number]>();
  for (const { pattern, count, example } of filled.toSorted((a, b) => b.count - a.count)) {
    const known = patterns.get(pattern);
    if (known) known.count += count;
    else patterns.set(pattern, { pattern, count, example });
  }
  const lengths = totals ? [...filled, totals] : filled;
  return {
    minLength: filled.length > 0 ? Math.min(...lengths.map((shape) => shape.minLength)) : null,
    maxLength: filled.length > 0 ? Math.max(...lengths.map((shape) => shape.maxLength)) : null,
    patterns: [...patterns.values()].sort((a, b) => b.count - a.count).slice(0, patternCount),
  };
}

/** A detected type stands only if more than half of the filled cells turn out to fit it. */
async function read(evidence: Evidence, marked: Shape[], measure: (reading: Reading) => Promise<ValueMeasures>) {
  const { settings } = evidence;
  const typed = await typedReading(evidence, marked);
  if (typed) {
    const values = await measure(typed.reading);
    // Dates that disagree about their order are still dates.
    if (
      settings.type ||
      settings.dateOrder ||
      settings.decimalMark ||
      values.countValid > values.countMismatched ||
      (typed.question && values.countValid > 0)
    ) {
      return { ...typed, values };
    }
  }
  const reading = textReading(evidence, marked);
  return { reading, question: null, values: await measure(reading) };
}

interface Counted {
  counts: Sql;
  all: Shape[];
  /** No fewer than its different texts. */
  mostDistinct: number;
  /** Its short texts, in order. */
  fetched?: Listed[];
}

async function measureCounted(
  session: Session,
  table: Table,
  index: number,
  { counts, all, mostDistinct, fetched }: Counted,
  settings: ColumnSettings,
  conventions: Conventions,
): Promise<ColumnMeasures> {
  const marked = all.filter((shape) => shape.marker !== null);
  const shapes = all.filter((shape) => shape.marker === null);
  const totals = all.length < shapeLimit ? undefined : await unmarkedTotals(session, counts);
  const evidence = { session, counts, shapes, filled: totals?.count ?? cellsIn(shapes), settings, conventions };
  const few = !totals && mostDistinct <= fewValues && all.every(({ maxLength }) => maxLength <= shortText);
  const { reading, question, values } = await read(evidence, marked, (reading) =>
    few ? measureFewValues(session, counts, reading, fetched) : measureValues(session, counts, reading),
  );
  const { sample, ...measures } = values;
  const semanticType = semanticTypeOf(table.columns[index] ?? '', { ...measures, type: reading.type }, sample);
  return {
    type: reading.type,
    reading,
    question,
    countMissing: table.rowCount - measures.countValid - measures.countMismatched,
    ...measures,
    ...measureText(all, reading, totals),
    semanticType,
    personalData: semanticType !== null && semanticTypes[semanticType].personal,
  };
}

/** Counts a column's different texts once, and measures everything else from those counts. */
export function measureColumn(
  session: Session,
  table: Table,
  index: number,
  settings: ColumnSettings,
  conventions: Conventions,
): Promise<ColumnMeasures> {
  const query = sql`SELECT ${cell(index)} AS text, count(*) AS n FROM ${table.name} WHERE text IS NOT NULL GROUP BY text`;
  return session.withStored(query, async (counts, mostDistinct) => {
    const all = await countShapes(session, counts, mostDistinct);
    return measureCounted(session, table, index, { counts, all, mostDistinct }, settings, conventions);
  });
}

type Measure = (index: number, settings: ColumnSettings, conventions: Conventions) => Promise<ColumnMeasures>;

/** Lends `measureColumn` for some columns. In a small table queries cost more than rows, so its columns are counted together. */
export function measuring(
  session: Session,
  table: Table,
  indexes: number[],
  work: (measure: Measure) => Promise<void>,
): Promise<void> {
  if (indexes.length < 2 || table.rowCount > fewValues || table.rowCount * indexes.length > fewCells)
    return work((...given) => measureColumn(session, table, ...given));
  const query = sql`SELECT place, text, count(*) AS n
    FROM (SELECT unnest([${indexes}]) AS place, unnest([${indexes.map(cell)}]) AS text FROM ${table.name})
    WHERE text IS NOT NULL GROUP BY place, text`;
  return session.withStored(query, async (together) => {
    const shapes = await countShapesByPlace(session, together);
    const texts = new Map(indexes.map((index) => [index, [] as Listed[]]));
    const listing = sql`SELECT place, text, n, hash(text)::DOUBLE FROM ${together} WHERE length(text) <= ${shortText} ORDER BY text`;
    for (const [place, value, count, hash] of await session.tuples<[number, string, number, number]>(listing))
      texts.get(place)!.push({ value, misfit: null, count, hash });
    await work((index, settings, conventions) => {
      const counts = sql`(SELECT text, n FROM ${together} WHERE place = ${index})`;
      const counted = { counts, all: shapes.get(index) ?? [], mostDistinct: table.rowCount, fetched: texts.get(index) };
      return measureCounted(session, table, index, counted, settings, conventions);
    });
  });
}
