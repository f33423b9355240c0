import { indexIn } from '@shared/columns/names';
import type { Kind } from './kind';

export const readAs: Kind<'readAs'> = ({ column, type, decimalMark, dateOrder, lastYear }, { table }) => {
  const name = table.columns[indexIn(table, column)]!;
  return Promise.resolve({ table, columns: [name], settles: [[name, { type, decimalMark, dateOrder, lastYear }]] });
};
