import type { ColumnSettings } from '@shared/columns/profile';
import { sql, type Sql } from '../../sql/sql';
import type { Column } from '../column';
import { firstOf, missing, type Branch, type RowLogic } from '../logic';

/** `standard` is the cell in its standard form, or NULL where one of the `faults` holds. */
export function standardise(
  column: Column,
  name: string,
  isMissing: Sql,
  standard: Sql,
  faults: Branch[],
  settles?: ColumnSettings,
): RowLogic {
  const changed = sql`${standard} <> ${column.text}`;
  return {
    ...firstOf([
      { when: changed, tag: 'REFORMATTED', category: 'CLEANSED', reason: 'It was written in the standard form.' },
      { ...missing, when: sql`${standard} IS NULL AND ${isMissing}` },
      ...faults.map((fault) => ({ ...fault, when: sql`${standard} IS NULL AND ${fault.when}` })),
    ]),
    outputs: [{ name, replaces: column.index, text: sql`CASE WHEN ${changed} THEN ${standard} END`, settles }],
  };
}

export const valueCleanser = (field: string, title: string, description: string) =>
  ({
    name: `cleanse_${field}`,
    title,
    description,
    group: 'cleanser',
    inputs: { [`in_${field}`]: 'STRING' },
    outputs: [`out_${field}`] as string[],
    sentence: (subject: string) => `Cleanse ${subject} as ${field === 'boolean' ? 'true or false' : `a ${field}`}`,
  }) as const;
