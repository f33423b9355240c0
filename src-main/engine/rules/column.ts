import type { ColumnType, Reading, Variable } from '@shared/columns/profile';
import type { DataType } from '@shared/rules/rule';
import { sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { asBoolean } from '../values/boolean';
import { asTimestamp, nanosecondsOf } from '../values/date';
import { lostDigitsOf } from '../values/exact';
import { couldBeMarker, isMissing } from '../values/missing';
import { asInteger, asNumber } from '../values/number';
import { isNumeric, isTemporal, isText, valueOf } from '../values/value';
import type { ScanPlan } from './scan-plan';

/** What a rule knows of a column. Sample rows have no counts. */
export type Described = Pick<Variable, 'name' | 'reading'> & Partial<Variable>;

/** A column read as one type. `value` is NULL where the cell is missing or mistyped. */
export interface Typed {
  name: string;
  dataType: DataType;
  value: Sql;
  missing: Sql;
  /** Absent where no cell can be. */
  mistyped?: Sql;
  /** The exact value of a number past 2^53, or of a time in nanoseconds; NULL for any other. Absent where no cell can be. */
  long?: Sql;
}

export const dataTypeOf: Record<ColumnType, DataType> = {
  integer: 'INTEGER',
  number: 'DECIMAL',
  boolean: 'BOOLEAN',
  date: 'DATE',
  datetime: 'DATETIME',
  string: 'STRING',
  empty: 'STRING',
};

/** Outside a column of amounts there is no one currency to hold a cell to. */
export const withoutCurrency = (text: Sql): Sql => sql`regexp_replace(${text}, '[$€£¥₹]', '')`;

/** A text as a value of a rule's type, given how its column is read. */
export function readAs(text: Sql, reading: Reading, dataType: DataType): Sql {
  const loose = { ...reading, plain: false };
  const amount = isNumeric(reading.type) ? text : withoutCurrency(text);
  const time = () => asTimestamp(text, isTemporal(reading.type) ? reading : loose);
  switch (dataType) {
    case 'STRING':
      return valueOf(text, { ...reading, type: 'string' });
    case 'INTEGER':
      return sql`TRY_CAST(${asInteger(amount, reading.type === 'integer' ? reading : loose)} AS BIGINT)`;
    case 'DECIMAL':
      return asNumber(amount, isNumeric(reading.type) ? reading : loose);
    case 'BOOLEAN':
      return asBoolean(text);
    case 'DATE':
      return reading.type === 'date' ? valueOf(text, reading) : sql`(${time()})::DATE`;
    case 'DATETIME':
      return time();
  }
}

/** A column, as a check sees it. Each way of reading it is computed once in a scan, however many checks ask. */
export class Column {
  readonly name: string;
  readonly type: ColumnType;
  readonly text: Sql;

  constructor(
    private readonly plan: ScanPlan,
    readonly index: number,
    readonly variable: Described,
  ) {
    this.name = variable.name;
    this.type = variable.reading.type;
    this.text = cell(index);
  }

  get missing(): Sql {
    return this.plan.read(`m${this.index}`, isMissing(this.text, this.variable.reading));
  }

  as(dataType: DataType): Typed {
    const { name, text, type } = this;
    const { reading, countMismatched } = this.variable;
    const value = this.plan.read(`v${this.index}_${dataType}`, readAs(text, reading, dataType));
    if (dataType === 'STRING') return { name, dataType, value, missing: this.missing };
    // "-" may be a value in a column of text, but it is never a number.
    const missing = isText(type)
      ? sql`(${value} IS NULL AND (${text} IS NULL OR ${couldBeMarker(text)}))`
      : this.missing;
    const surelyFits = countMismatched === 0 && dataTypeOf[type] === dataType && (type !== 'integer' || reading.plain);
    return {
      name,
      dataType,
      value,
      missing,
      mistyped: surelyFits ? undefined : sql`(${value} IS NULL AND NOT ${missing})`,
      ...(dataType === 'DATETIME' && reading.manyDigits
        ? { long: sql`(epoch_us(${value})::HUGEINT * 1000 + rpad(${nanosecondsOf(text)}, 3, '0')::INTEGER)` }
        : {}),
    };
  }

  /** Its value under its own type. */
  get own(): Sql {
    return this.plan.read(`v${this.index}`, valueOf(this.text, this.variable.reading));
  }

  /** As a whole number, of any length that the column's own type holds. */
  get integer(): Typed {
    if (this.type !== 'integer') return this.as('INTEGER');
    const { name, own: value, missing } = this;
    const mistyped = this.variable.countMismatched === 0 ? undefined : sql`(${value} IS NULL AND NOT ${missing})`;
    return { name, dataType: 'INTEGER', value, missing, mistyped };
  }

  /** As a number, for `compared`, which keeps whole numbers exact however long they are. */
  get number(): Typed {
    if (this.type === 'integer' && this.variable.countMismatched === 0 && !this.mayBeLong)
      return { ...this.integer, dataType: 'DECIMAL' };
    const number = this.as('DECIMAL');
    if (!this.mayBeLong) return number;
    const { reading } = this.variable;
    const whole = sql`coalesce(${asInteger(this.text, { ...reading, plain: false })}, TRY_CAST(${number.value} AS HUGEINT))`;
    const long = sql`CASE WHEN abs(${number.value}) > ${Number.MAX_SAFE_INTEGER} THEN ${whole} END`;
    return { ...number, long: this.plan.derive(`long${this.index}`, long) };
  }

  /** Whether it may hold a whole number that a double does not. */
  get mayBeLong(): boolean {
    const { min, max } = this.variable;
    return !isNumeric(this.type) || ![min, max].every((end) => Math.abs(Number(end)) <= Number.MAX_SAFE_INTEGER);
  }

  /** What makes two of its cells the same, as the profile counts them: the value or, where there is none, the text. */
  get identity(): Sql[] {
    const { reading, countMismatched } = this.variable;
    const keys = countMismatched === 0 ? [this.own] : this.identityBy(this.own);
    return reading.manyDigits ? [...keys, this.plan.read(`d${this.index}`, lostDigitsOf(this.text, reading))] : keys;
  }

  identityBy(value: Sql): Sql[] {
    return [value, sql`CASE WHEN ${value} IS NULL AND NOT ${this.missing} THEN ${this.text} END`];
  }
}
