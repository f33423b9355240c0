import { indexOfName } from '@shared/columns/names';
import type { ColumnChanges } from '@shared/compare/comparison';
import { isAssumed, type ColumnSettings, type Reading, type Variable } from '@shared/columns/profile';
import type { Column } from '../facts/columns';
import { sql, type Sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { lostDigitsOf } from '../values/exact';
import { isMissing } from '../values/missing';
import { digitsOfDouble } from '../values/number';
import { isNumeric, isTemporal, isText, valueOf } from '../values/value';

export const sides = ['old', 'new'] as const;
export type Side = (typeof sides)[number];
export type Both<Each> = Record<Side, Each>;
export type Tables = Both<Table & { variables: Column[]; settings: Map<string, ColumnSettings> }>;

/** A column that both tables have. */
export interface Pair extends Both<Column> {
  name: string;
  /** What both sides hold. It is `text` where they disagree. */
  family: 'number' | 'time' | 'boolean' | 'text';
  /** A setting made the two types differ, so what follows from the type is no change in the data. */
  isRetypedBySetting: boolean;
}

const familyOf = ({ type }: Variable): Pair['family'] =>
  isNumeric(type) ? 'number' : isTemporal(type) ? 'time' : isText(type) ? 'text' : 'boolean';

/** Columns are matched by name, whatever their order and, where that leaves no doubt, their case. */
export function pairsOf(tables: Tables): Pair[] {
  const places = new Map(tables.old.columns.map((name, index) => [name, index]));
  const [gone, fresh] = [onlyIn(tables, 'old'), onlyIn(tables, 'new')];
  return tables.new.variables.flatMap((variable) => {
    const similar = places.has(variable.name) ? variable.name : gone[indexOfName(gone, variable.name)];
    if (similar === undefined || (similar !== variable.name && indexOfName(fresh, similar) < 0)) return [];
    const old = tables.old.variables[places.get(similar)!]!;
    const family = familyOf(old) === familyOf(variable) ? familyOf(old) : 'text';
    const [was, is] = [tables.old.settings.get(similar)?.type, tables.new.settings.get(variable.name)?.type];
    return [
      { name: variable.name, family, old, new: variable, isRetypedBySetting: was !== is && old.type !== variable.type },
    ];
  });
}

const otherThan = (side: Side): Side => (side === 'old' ? 'new' : 'old');

function onlyIn(tables: Tables, side: Side): string[] {
  const others = new Set(tables[otherThan(side)].columns);
  return tables[side].columns.filter((name) => !others.has(name));
}

export function columnChanges(tables: Tables, pairs: Pair[]): ColumnChanges {
  const unpaired = (side: Side) => {
    const paired = new Set(pairs.map((pair) => pair[side].index));
    return tables[side].columns.filter((_, index) => !paired.has(index) && !tables[side].variables[index]!.overflow);
  };
  const hasRows = tables.old.rowCount > 0 && tables.new.rowCount > 0;
  return {
    added: unpaired('new'),
    removed: unpaired('old'),
    retyped: pairs
      .filter((pair) => hasRows && pair.old.type !== pair.new.type && !pair.isRetypedBySetting)
      .map((pair) => ({ column: pair.name, from: pair.old.type, to: pair.new.type })),
    shared: pairs.map(({ name }) => name),
  };
}

export const differsInSettings = (pair: Pair): boolean =>
  pair.isRetypedBySetting ||
  (['businessImpact', 'allowNull', 'shouldBeUnique'] as const).some((name) => pair.old[name] !== pair.new[name]);

/** The same text must be the same value on both sides, so they share their markers, and a guess yields to evidence. */
function readingOf(pair: Pair, side: Side): Reading {
  const [own, other] = [pair[side], pair[otherThan(side)]];
  const markers = [...new Set([...own.reading.markers, ...other.reading.markers])];
  const plain = own.reading.plain && markers.length === 0;
  if (pair.family === 'text') return { type: 'string', markers, plain: plain && isText(own.type) };
  const settled = <Key extends 'decimalMark' | 'dateOrder' | 'lastYear'>(key: Key) =>
    isAssumed(own, key) && !isAssumed(other, key) && !other.reading.plain
      ? (other.reading[key] ?? own.reading[key])
      : own.reading[key];
  return {
    ...own.reading,
    // 2.5 is mismatched among whole numbers, and must still equal the other side's 2.5.
    type: pair.family === 'number' && own.type !== other.type ? 'number' : own.type,
    decimalMark: settled('decimalMark'),
    dateOrder: settled('dateOrder'),
    lastYear: settled('lastYear'),
    currency: own.reading.currency ?? other.reading.currency,
    markers,
  };
}

/** A cell, in a query that calls the tables `old` and `new`. */
export const textOf = (pair: Pair, side: Side): Sql =>
  sql`${side === 'old' ? sql`old` : sql`new`}.${cell(pair[side].index)}`;

export const from = (tables: Tables, side: Side): Sql =>
  side === 'old' ? sql`${tables.old.name} AS old` : sql`${tables.new.name} AS new`;

/** A cell's value, of one SQL type on both sides. NULL if it is missing or mismatched. */
export function valueIn(pair: Pair, side: Side): Sql {
  const value = valueOf(textOf(pair, side), readingOf(pair, side));
  return pair.family === 'time' ? sql`${value}::TIMESTAMP` : value;
}

/** Equal for two cells just when they hold the same value, as 1.0 and 1.00 do. NULL for a missing one. */
export function identityOf(pair: Pair, side: Side): Sql {
  const [text, value] = [textOf(pair, side), valueIn(pair, side)];
  if (pair.family === 'text') return value;
  const either = (test: (variable: Variable) => boolean) => test(pair.old) || test(pair.new);
  const parts = [sql`${value}::VARCHAR`];
  // Two long numbers can round to one double, though neither table has such a pair.
  const longNumbers =
    either(({ type }) => type === 'number') && either(({ maxLength }) => (maxLength ?? Infinity) > digitsOfDouble);
  if (longNumbers || either(({ reading }) => reading.manyDigits === true))
    parts.push(sql`' ' || ${lostDigitsOf(text, pair[side].reading)}`);
  const [was, is] = sides.map((each) => pair[each].reading.currency);
  if (was && is && was !== is) parts.push(sql`${side === 'old' ? was : is}`);
  if (parts.length === 1 && !either(({ countMismatched }) => countMismatched > 0)) return value;
  const spelled = parts.reduce((start, part) => sql`${start} || ${part}`);
  return sql`coalesce(${spelled}, CASE WHEN NOT ${isMissing(text, readingOf(pair, side))} THEN '?' || ${text} END)`;
}
