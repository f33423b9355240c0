import { AssayError } from '@shared/errors';

/** A column of the dataset has its `own` name. Any other has `choices`, from the shortest to the most telling. */
export type Naming = { alias?: string } & ({ own: string } | { choices: string[] });

/** Gives a name that is not yet `taken`, whatever its case, and takes it. */
export function unusedName(taken: Set<string>, name: string, extension = ''): string {
  let unused = name + extension;
  for (let count = 2; taken.has(unused.toLowerCase()); count++) unused = `${name}_${count}${extension}`;
  taken.add(unused.toLowerCase());
  return unused;
}

/** Aliases and the dataset's names stand, and may not clash. Others get their first choice that nothing else wants. */
export function distinctNames(columns: Naming[]): string[] {
  const fixed = columns.map((column) => column.alias ?? ('own' in column ? column.own : undefined));
  const seen = new Set<string>();
  for (const name of fixed.flatMap((given) => given?.trim() ?? [])) {
    if (name === '') throw new AssayError('invalid_input', 'A column cannot have a blank name.');
    if (seen.has(name)) throw new AssayError('invalid_input', `Two columns would be named "${name}". Rename one.`);
    seen.add(name);
  }
  const taken = new Set([...seen].map((name) => name.toLowerCase()));
  const choicesOf = columns.map((column, index) => ('choices' in column && !fixed[index] ? column.choices : []));
  const wanted = new Map<string, number>();
  for (const choice of choicesOf.flat()) wanted.set(choice, (wanted.get(choice) ?? 0) + 1);
  const isFree = (choice: string) => wanted.get(choice) === 1 && !taken.has(choice.toLowerCase());
  return choicesOf.map((choices, index) => fixed[index] ?? unusedName(taken, choices.find(isFree) ?? choices.at(-1)!));
}
