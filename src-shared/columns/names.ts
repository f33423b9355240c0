import { AssayError } from '../errors';
import type { Profile } from './profile';

const folded = (name: string) => name.trim().normalize().toLowerCase();

/** The names that differ from one in case alone. */
export const namesLike = (names: string[], name: string): string[] =>
  names.filter((each) => folded(each) === folded(name));

/** The index of a name: the same one or, failing that, the only one that differs in case alone. */
export function indexOfName(names: string[], name: string): number {
  if (names.includes(name)) return names.indexOf(name);
  const similar = namesLike(names, name);
  return similar.length === 1 ? names.indexOf(similar[0]!) : -1;
}

/** The place of a column in a table. Refuses a name that it lacks. */
export function indexIn({ columns }: { columns: string[] }, name: string): number {
  const index = indexOfName(columns, name);
  if (index < 0) throw new AssayError('invalid_input', `There is no column named ${name}.`);
  return index;
}

/** The same for some columns of a profile. */
export function indexesOf({ variables }: Pick<Profile, 'variables'>, columns: string[]): number[] {
  const table = { columns: variables.map(({ name }) => name) };
  return columns.map((column) => indexIn(table, column));
}
