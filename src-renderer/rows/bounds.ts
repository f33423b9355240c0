import type { ColumnType, Scalar } from '@shared/columns/profile';
import { call } from '../transport';

interface Column {
  datasetId: string;
  column: number;
  type: ColumnType;
}

/** What was typed as one end of a range, read as the column's cells are; `undefined` if it is blank. */
export async function boundFrom(
  { type, ...place }: Column,
  typed: string,
  end: 'min' | 'max',
): Promise<Scalar | undefined> {
  const text = typed.trim();
  if (text === '') return undefined;
  const value = await call('rows.readValue', { ...place, text });
  if (end === 'min' || type !== 'datetime' || !/T[\d:]+$/.test(String(value))) return value;
  // An upper bound takes in the whole of the minute or second that it names.
  return /:\d\d:\d\d/.test(text) ? `${value}.999999` : `${String(value).slice(0, -2)}59.999999`;
}
