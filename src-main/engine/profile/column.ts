import { semanticTypes, type ColumnMeasures, type ColumnSettings, type Reading } from '@shared/profile';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { textReading, typedReading } from './choose-reading';
import type { Conventions, Evidence } from './evidence';
import { measureValues } from './measure-values';
import { semanticTypeOf } from './semantic-types';
import { cellsIn, countShapes, shapeLimit, unmarkedTotals, type Shape } from './shapes';

const patternCount = 10;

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
async function read(evidence: Evidence, marked: Shape[]) {
  const { session, counts, settings } = evidence;
  const typed = await typedReading(evidence, marked);
  if (typed) {
    const values = await measureValues(session, counts, typed.reading);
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
  return { reading, question: null, values: await measureValues(session, counts, reading) };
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
  return session.withStored(query, async (counts, distinct) => {
    const all = await countShapes(session, counts, distinct);
    const marked = all.filter((shape) => shape.marker !== null);
    const shapes = all.filter((shape) => shape.marker === null);
    const totals = all.length < shapeLimit ? undefined : await unmarkedTotals(session, counts);
    const evidence = { session, counts, shapes, filled: totals?.count ?? cellsIn(shapes), settings, conventions };
    const { reading, question, values } = await read(evidence, marked);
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
  });
}
