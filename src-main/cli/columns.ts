import { AssayError } from '@shared/errors';

/** Gathers the values of an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Each list is names with commas between, unless it is itself the name of a column. */
export const splitNames = (lists: string[], names: string[]): string[] =>
  lists.flatMap((list) => (names.includes(list) ? list : list.split(',').map((name) => name.trim())));

export async function columnIndexes(lists: string[], names: string[]): Promise<number[]> {
  const { indexOfName } = await import('@shared/columns/names');
  return splitNames(lists, names).map((wanted) => {
    const index = indexOfName(names, wanted);
    if (index >= 0) return index;
    throw new AssayError(
      'invalid_input',
      `There is no column named "${wanted}". The file has ${names.slice(0, 50).join(', ')}.`,
    );
  });
}
