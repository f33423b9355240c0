import { AssayError } from '@shared/errors';
import type { Scalar, Variable } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import { duplicateRows } from '../profile/duplicates';
import { edgePosition } from '../profile/histogram';
import { patternOf, surelyHasPattern } from '../profile/shapes';
import { fails, hasOutcome, type RowResults } from '../rules/row-results';
import { allOf, anyOf, sql, type Sql } from '../sql/sql';
import { cell, cellsOf, rowNumber, type Table } from '../sql/table';
import { nanosecondsOf } from '../values/date';
import { exactOf } from '../values/exact';
import { isMissing } from '../values/missing';
import { isMismatched, isTemporal, positionOf, valueOf } from '../values/value';
import { clusterOf, hasFiniteValue, inSpan, positionIn } from './positions';

/** A table, with the profile that says how each column is read. */
export interface ProfiledTable extends Table {
  variables: Variable[];
  /** Those of the analysis that a query names. */
  results?: RowResults;
}

export function variableAt({ variables }: Pick<ProfiledTable, 'variables'>, index: number): Variable {
  const variable = variables[index];
  if (!variable)
    throw new AssayError('invalid_input', `There is no column ${index + 1}; the table has ${variables.length}.`);
  return variable;
}

function typedLiteral(value: Scalar, { name, type }: Variable): Sql {
  const text = String(value).trim();
  const refuse = (wanted: string) =>
    new AssayError('invalid_input', `"${text}" is not ${wanted}, as the values of ${name} are.`);
  if (type === 'integer' || type === 'number') {
    if (type === 'integer' && /^-?\d{1,38}$/.test(text)) return sql`${BigInt(text)}`;
    if (text === '' || Number.isNaN(Number(text))) throw refuse('a number');
    return sql`${Number(text)}::DOUBLE`;
  }
  if (isTemporal(type)) {
    if (!/^\d{4}-\d\d-\d\d/.test(text) || Number.isNaN(edgePosition(text.replace(' ', 'T'))))
      throw refuse('a date such as 2024-12-31');
    return sql`TRY_CAST(${text} AS TIMESTAMP)`;
  }
  return type === 'boolean' ? sql`${text.toLowerCase() === 'true'}` : sql`${String(value)}`;
}

const containsText = (text: Sql, wanted: string) => sql`contains(lower(${text}), lower(${wanted}))`;

function columnCondition(table: ProfiledTable, filter: RowFilter, index: number): Sql {
  const variable = variableAt(table, index);
  const text = cell(index);
  const value = valueOf(text, variable.reading);
  const exact = exactOf(text, variable.reading);
  const missing = variable.overflow ? sql`false` : isMissing(text, variable.reading);
  const filled = sql`NOT ${isMissing(text, variable.reading)}`;
  /** Rows picked from the groups of cells with one value. A mismatched cell's value is its text. */
  const byValue = (picked: Sql, having: Sql) => sql`rowid IN (
    SELECT ${picked} FROM (SELECT rowid AS id, ${text} AS text, ${exact} AS value FROM ${table.name} WHERE ${filled})
    GROUP BY value, CASE WHEN value IS NULL THEN text END HAVING ${having})`;
  const unique = () => byValue(sql`min(id)`, sql`count(*) = 1`);

  switch (filter.kind) {
    case 'valid':
      return sql`${value} IS NOT NULL`;
    case 'missing':
      return missing;
    case 'mismatched':
      return isMismatched(text, variable.reading);
    case 'infinite':
      return variable.type === 'number' ? sql`isinf(${value})` : sql`false`;
    case 'distinct':
      return byValue(sql`min(id)`, sql`true`);
    case 'unique':
      return unique();
    case 'repeated':
      return sql`${filled} AND NOT ${unique()}`;
    case 'good':
    case 'bad': {
      const good = allOf([sql`${value} IS NOT NULL`, ...(variable.shouldBeUnique ? [unique()] : [])]);
      return sql`(${good} OR (${variable.allowNull} AND ${missing})) = ${filter.kind === 'good'}`;
    }
    case 'equals': {
      const same = sql`${value} = ${typedLiteral(filter.value, variable)}`;
      if (variable.type !== 'datetime' || !variable.reading.manyDigits) return same;
      return sql`${same} AND ${nanosecondsOf(text)} = ${nanosecondsOf(sql`${String(filter.value)}`)}`;
    }
    case 'rare': {
      const rare = variable.rareValues[filter.index];
      if (rare === undefined) return sql`false`;
      // A tick stands for a position, which is a double, and may have lost its last bit on the way to its label.
      const position = edgePosition(rare);
      const slack = typeof rare === 'string' ? Math.abs(position) * Number.EPSILON : 0;
      return sql`${positionOf(value, variable.type)} BETWEEN ${position - slack} AND ${position + slack}`;
    }
    case 'text':
      return sql`coalesce(${text}, '') = ${filter.text}`;
    case 'contains':
      return containsText(text, filter.text);
    case 'range': {
      const { min, max } = filter;
      const below = filter.exclusive ? sql`<` : sql`<=`;
      // A day given as the end of a range of times means the whole of that day.
      const upper = variable.type === 'datetime' && String(max).trim().length === 10 ? sql`${value}::DATE` : value;
      return allOf([
        ...(min === undefined ? [] : [sql`${typedLiteral(min, variable)} ${below} ${value}`]),
        ...(max === undefined ? [] : [sql`${upper} ${below} ${typedLiteral(max, variable)}`]),
      ]);
    }
    case 'bin': {
      const bin = variable.histogram?.[filter.index];
      if (!bin) return sql`false`;
      const position = positionOf(value, variable.type);
      return sql`${position} >= ${edgePosition(bin.from)} AND ${position} < ${edgePosition(bin.to)}`;
    }
    case 'pattern': {
      // Masking is slow, so it is done once for each different text that the quick test leaves open.
      const sure = surelyHasPattern(text, filter.pattern);
      const others = sql`SELECT ${text} FROM (SELECT DISTINCT ${text} FROM ${table.name} WHERE NOT ${sure}) WHERE ${patternOf(text)} = ${filter.pattern}`;
      return sql`${filled} AND (${sure} OR ${text} IN (${others}))`;
    }
    case 'length':
      return sql`${filled} AND length(${text}) = ${filter.length}`;
    default:
      throw new Error(`The filter ${filter.kind} takes no column.`);
  }
}

function resultsOf({ results }: ProfiledTable): RowResults {
  if (!results) throw new AssayError('invalid_input', 'A filter on the results of checks needs an analysisId.');
  return results;
}

/** The rows that repeat one another in some columns, or in all. Rows with all the chosen cells missing do not count. */
export function repeatedRows(table: ProfiledTable, columns?: number[]): Sql {
  const missing = columns?.map((index) => isMissing(cell(index), variableAt(table, index).reading));
  return duplicateRows(table, columns?.map(cell) ?? cellsOf(table), missing && sql`NOT ${allOf(missing)}`);
}

/** A query that gives each list as `texts`. One JSON text is planned at once, where many values would take seconds. */
export const listedTexts = (lists: string[][]): Sql =>
  sql`SELECT unnest(from_json(${JSON.stringify(lists)}, '[["VARCHAR"]]')) AS texts`;

export const readsResults = ({ kind }: RowFilter): boolean => kind === 'failing' || kind === 'outcome';

/** The condition that a row must meet, over the table's own columns and, if the filter `readsResults`, over those. */
export function conditionOf(table: ProfiledTable, filter: RowFilter): Sql {
  if ('column' in filter && filter.column !== undefined) return columnCondition(table, filter, filter.column);
  const inAnyColumn = (count: 'countMissing' | 'countMismatched', test: typeof isMissing) =>
    anyOf(
      table.variables.flatMap((variable, index) => (variable[count] > 0 ? [test(cell(index), variable.reading)] : [])),
    );
  switch (filter.kind) {
    case 'contains':
      return anyOf(cellsOf(table).map((text) => containsText(text, filter.text)));
    case 'anyMissing':
      return inAnyColumn('countMissing', isMissing);
    case 'anyMismatched':
      return inAnyColumn('countMismatched', isMismatched);
    case 'duplicateRows':
      return sql`rowid IN (SELECT id FROM (${repeatedRows(table, filter.columns)}) WHERE id <> leader)`;
    case 'duplicateGroups':
      return sql`rowid IN (SELECT id FROM (${repeatedRows(table, filter.columns)}))`;
    case 'cells': {
      const own = filter.columns.map((index) => variableAt(table, index) && sql`coalesce(${cell(index)}, '')`);
      return sql`(${own}) IN (SELECT ${own.map((_, place) => sql`texts[${place + 1}]`)} FROM (${listedTexts(filter.texts)}))`;
    }
    case 'rows':
      return sql`${rowNumber} IN (${filter.rows})`;
    case 'span':
      return inSpan(filter);
    case 'complete':
      return allOf(filter.columns.map((column) => hasFiniteValue(column, variableAt(table, column))));
    case 'incomplete':
      return sql`(${conditionOf(table, { ...filter, kind: 'complete' })}) IS NOT TRUE`;
    case 'region':
      return allOf(
        [filter.x, filter.y].map(
          ({ column, min, max }) => sql`${positionIn(column, variableAt(table, column))} BETWEEN ${min} AND ${max}`,
        ),
      );
    case 'cluster':
      return sql`${clusterOf(filter.model, (column) => variableAt(table, column))} = ${filter.cluster}`;
    case 'failing':
      return fails(resultsOf(table), filter.check);
    case 'outcome':
      return hasOutcome(resultsOf(table), filter.check, (_, place) => filter.outcomes.includes(place));
    default:
      throw new Error(`The filter ${filter.kind} needs a column.`);
  }
}
