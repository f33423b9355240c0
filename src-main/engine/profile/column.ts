import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { ColumnMeasures, ColumnSettings, Reading } from '@shared/columns/profile';
import { inParallel } from '../in-parallel';
import type { Session } from '../sql/session';
import type { Sql } from '../sql/sql';
import type { Table } from '../sql/table';
import { digitsOfDouble } from '../values/number';
import { textReading, typedReading } from './choose-reading';
import type { Conventions, Evidence } from './evidence';
import { measureFewValues, measureValues, type ValueMeasures } from './measure-values';
import { atPlaces, countTexts } from './places';
import { semanticTypeOf } from '../facts/meaning';
import { holdsPersonalData } from '../facts/personal';
import { cellsIn, countShapes, shapeLimit, unmarkedTotals, type Shape } from './shapes';

const patternCount = 10;
const groupsAtOnce = 3;
const [fewValues, shortText] = [3000, 1000];

function measureText(
  shapes: Shape[],
  reading: Reading,
  totals?: Pick<Shape, 'minLength' | 'maxLength'>,
): Pick<ColumnMeasures, 'minLength' | 'maxLength' | 'patterns'> {
  const filled = shapes.filter(({ marker }) => marker === null || (marker !== '' && !reading.markers.includes(marker)));
  const patterns = new Map<string, ColumnMeasures['patterns'][number]>();
  for (const { pattern, count, example } of filled.toSorted((a, b) => b.count - a.count))
    patterns.getOrInsert(pattern, { pattern, count: 0, example }).count += count;
  const lengths = totals ? [...filled, totals] : filled;
  return {
    minLength: filled.length > 0 ? Math.min(...lengths.map((shape) => shape.minLength)) : null,
    maxLength: filled.length > 0 ? Math.max(...lengths.map((shape) => shape.maxLength)) : null,
    patterns: [...patterns.values()].sort((a, b) => b.count - a.count).slice(0, patternCount),
  };
}

/** A column whose texts and shapes have been counted. */
interface Counted {
  place: number;
  overflow: boolean;
  all: Shape[];
  marked: Shape[];
  totals: Awaited<ReturnType<typeof unmarkedTotals>> | undefined;
  evidence: Evidence;
}

type Read = Counted & Pick<ColumnMeasures, 'reading' | 'question'>;

/** A detected type is kept only if more than half of the filled cells turn out to fit it. */
function fitsMostCells(
  { evidence: { settings }, question }: Read,
  { countValid, countMismatched }: ValueMeasures,
): boolean {
  if (settings.type || settings.dateOrder || settings.decimalMark) return true;
  // Dates that disagree about their order are still dates.
  return countValid > (question ? 0 : countMismatched);
}

/** Whether a double may have made one value of numbers that differ only past its last digit. */
const mayHaveMerged = ({ reading, totals, evidence: { shapes } }: Read, { countDistinct }: ValueMeasures) =>
  reading.type === 'number' &&
  shapes.some(({ pattern }) => pattern.replace(/a.*|\D/gi, '').length > digitsOfDouble) &&
  (totals !== undefined || countDistinct < shapes.reduce((sum, { texts }) => sum + texts, 0));

function measuresOf(
  { evidence: { name }, all, totals, reading, question, overflow }: Read,
  values: ValueMeasures,
  rowCount: number,
): ColumnMeasures {
  const { sample, ...measures } = values;
  const semanticType = semanticTypeOf(name, { ...measures, type: reading.type }, sample);
  return {
    type: reading.type,
    reading,
    question,
    ...(overflow ? { overflow } : {}),
    countMissing: overflow ? 0 : rowCount - measures.countValid - measures.countMismatched,
    ...measures,
    ...measureText(all, reading, totals),
    semanticType,
    personalData: holdsPersonalData({ name, type: reading.type, semanticType }, sample),
  };
}

/** Columns that are read alike are measured together. */
async function measureAlike(
  session: Session,
  counts: Sql,
  columns: Read[],
  take: (column: Read, values: ValueMeasures) => void,
): Promise<void> {
  const groups = Map.groupBy(columns, ({ reading }) => JSON.stringify(reading));
  await inParallel([...groups.values()], groupsAtOnce, (alike) => {
    const group = new Map(alike.map((column) => [column.place, column]));
    const shapes = alike.flatMap(({ all }) => all);
    const few =
      alike.every(({ totals }) => !totals) &&
      shapes.reduce((sum, { texts }) => sum + texts, 0) <= fewValues &&
      shapes.every(({ maxLength }) => maxLength <= shortText);
    const measure = few ? measureFewValues : measureValues;
    return measure(session, counts, [...group.keys()], alike[0]!.reading, async (place, values) => {
      take(group.get(place)!, values);
      await yieldToEventLoop();
    });
  });
}

/** Counts the different texts of a batch of columns once, and measures everything else from those counts. */
export async function measureColumns(
  session: Session,
  table: Table,
  indexes: number[],
  settingsAt: (index: number) => ColumnSettings,
  conventions: Conventions,
): Promise<ColumnMeasures[]> {
  await using scope = session.scope();
  const { name: together, rowCount: distinct } = await scope.store(countTexts(table, indexes));
  const shapesAt = await countShapes(session, together, distinct);
  const counted: Counted[] = [];
  const typed: Read[] = [];
  for (const [place, index] of indexes.entries()) {
    const [all, counts] = [shapesAt(place), atPlaces(together, [place])];
    const marked = all.filter((shape) => shape.marker !== null);
    const shapes = all.filter((shape) => shape.marker === null);
    const totals = all.length < shapeLimit ? undefined : await unmarkedTotals(session, counts);
    const filled = totals?.count ?? cellsIn(shapes);
    const [name, stored] = [table.columns[index] ?? '', conventions.storedTypes?.[index]];
    const evidence = { session, name, stored, counts, shapes, filled, settings: settingsAt(index), conventions };
    const overflow = index >= table.columns.length - (conventions.countOverflowColumns ?? 0);
    const column = { place, overflow, all, marked, totals, evidence };
    counted.push(column);
    const proposal = overflow ? null : await typedReading(evidence, marked);
    if (proposal) typed.push({ ...column, ...proposal });
    await yieldToEventLoop();
  }

  const measured: ColumnMeasures[] = [];
  const keep = (column: Read, values: ValueMeasures) => {
    measured[column.place] = measuresOf(column, values, table.rowCount);
  };
  const merged: Read[] = [];
  await measureAlike(session, together, typed, (column, values) => {
    if (!fitsMostCells(column, values)) return;
    if (mayHaveMerged(column, values)) merged.push({ ...column, reading: { ...column.reading, manyDigits: true } });
    else keep(column, values);
  });
  await measureAlike(session, together, merged, keep);
  const texts = counted
    .filter(({ place }) => !measured[place])
    .map((column) => ({ ...column, reading: textReading(column.evidence, column.marked), question: null }));
  await measureAlike(session, together, texts, keep);
  return measured;
}

export async function measureColumn(
  session: Session,
  table: Table,
  index: number,
  settings: ColumnSettings,
  conventions: Conventions,
): Promise<ColumnMeasures> {
  return (await measureColumns(session, table, [index], () => settings, conventions))[0]!;
}
