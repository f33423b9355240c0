import { indexOfName, namesLike } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import type { Profile } from '@shared/columns/profile';
import type { Session } from '../sql/session';
import { allOf, identifier, join, sql, type Sql } from '../sql/sql';
import { cell, readingOnly, type Table } from '../sql/table';
import { listed } from './built-in';
import { Column, type Described } from './column';
import type { RuleBook } from './rule-book';

export interface CheckedTable extends Table {
  variables: Described[];
  /** Sample rows have one only if their rule needs it. */
  profile?: Profile;
  /** The rows of the whole source, if a record limit or a threshold left some out. */
  countSourceRows?: number;
}

/** What checks run in. */
export interface CheckContext {
  /** The tables that checks make belong to its scope. */
  session: Session;
  book: RuleBook;
  /** The present, as an ISO time. */
  now: string;
  /** The check is compiled once and run many times, so it must ask DuckDB for the present. */
  reused?: boolean;
  /** The other datasets that the checks name, by their names in small letters. */
  datasets: ReadonlyMap<string, CheckedTable>;
  /** Looks at this `rowid` alone, and lets an error in it be thrown, so that its cause can be told. */
  explaining?: number;
}

let namesMade = 0;
const freshName = () => `x${++namesMade}`;
const named = (values: Map<string, Sql>) => [...values].map(([name, value]) => sql`${value} AS ${identifier(name)}`);

/**
 * What one check needs from a scan of its table. A scan has four stages, each of which can use those before it: `read`,
 * `derive`, `lookUp` and `compute`. Plans merge, and what two of them name alike is computed once.
 */
export class ScanPlan {
  /** The rows that the check is about. */
  filter = sql`true`;
  readonly joins: Sql[] = [];
  /** The columns that have been asked for, in order. */
  readonly asked = new Set<number>();
  private readonly cells = new Set<number>();
  private readonly reads = new Map<string, Sql>();
  private readonly derived = new Map<string, Sql>();
  private readonly computed = new Map<string, Sql>();

  constructor(
    readonly context: CheckContext,
    readonly table: CheckedTable,
    /** For messages about a table that is not the check's own. */
    private readonly datasetName?: string,
  ) {}

  static merge(plans: ScanPlan[]): ScanPlan {
    const merged = new ScanPlan(plans[0]!.context, plans[0]!.table);
    for (const plan of plans) {
      for (const index of plan.cells) merged.cells.add(index);
      for (const stage of ['reads', 'derived', 'computed'] as const)
        for (const [name, value] of plan[stage]) merged[stage].set(name, value);
      merged.joins.push(...plan.joins);
    }
    return merged;
  }

  column(name: string): Column {
    const index = indexOfName(this.table.columns, name);
    if (index < 0) {
      const where = this.datasetName === undefined ? '' : ` in ${this.datasetName}`;
      const similar = namesLike(this.table.columns, name);
      const doubt = similar.length > 0 && `${name} could be the column ${listed(similar, 'or')}${where}.`;
      throw new AssayError('invalid_input', doubt || `There is no column named ${name}${where}.`);
    }
    this.cells.add(index);
    this.asked.add(index);
    return new Column(this, index, this.table.variables[index]!);
  }

  other(dataset: string): ScanPlan {
    const table = this.context.datasets.get(dataset.toLowerCase());
    if (!table) throw new AssayError('invalid_input', `There is no dataset named ${dataset}.`);
    return new ScanPlan({ ...this.context, explaining: undefined }, table, dataset);
  }

  /** Names a value of the cells. */
  read(name: string, value: Sql): Sql {
    return this.add(this.reads, name, value);
  }

  /** Names a value of what was read. */
  derive(name: string, value: Sql): Sql {
    return this.add(this.derived, name, value);
  }

  /** Names a value of all that, and of what was looked up. */
  compute(value: Sql): Sql {
    return this.add(this.computed, freshName(), value);
  }

  /** The rows that pass the filter, with `id`, their `rowid`, and all that has been read and derived so far. */
  rows(condition = sql`true`): Sql {
    return sql`(FROM ${this.base()} WHERE ${this.filter} AND ${condition})`;
  }

  /**
   * Finds, for each row, the one row of a query that starts with the same `keys`, and gives the `count` columns after
   * them; NULL where there is none. Missing keys match each other.
   */
  lookUp(keys: Sql[], query: Sql, count = 1): Sql[] {
    const names = Array.from({ length: keys.length + count }, () => identifier(freshName()));
    const same = keys.map((key, place) => sql`${key} IS NOT DISTINCT FROM ${names[place]!}`);
    this.joins.push(sql`LEFT JOIN (${query}) AS ${identifier(freshName())}(${names}) ON ${allOf(same)}`);
    return names.slice(keys.length);
  }

  /** A query that gives `values` for every row of the table, in its order. */
  select(values: Sql[]): Sql {
    const all = sql`SELECT ${[sql`*`, ...named(this.computed)]} FROM ${this.base()} ${join(this.joins)}`;
    return sql`SELECT ${values} FROM (${all}) ${this.joins.length > 0 ? sql`ORDER BY id` : sql``}`;
  }

  /** NULL in place of an error in a row. */
  attempt(value: Sql): Sql {
    return this.context.explaining === undefined ? sql`TRY(${value})` : value;
  }

  private base(): Sql {
    const { explaining } = this.context;
    const read = [sql`rowid AS id`, ...[...this.cells].map(cell), ...named(this.reads)];
    const source = sql`${readingOnly(this.table, [...this.cells]).name} ${explaining === undefined ? sql`` : sql`WHERE rowid = ${explaining}`}`;
    return sql`(SELECT ${[sql`*`, ...named(this.derived)]} FROM (SELECT ${read} FROM ${source}))`;
  }

  private add(stage: Map<string, Sql>, name: string, value: Sql): Sql {
    stage.set(name, value);
    return identifier(name);
  }
}
