const folded = (name: string) => name.trim().normalize().toLowerCase();

/** The index of a name: the same one or, failing that, the only one that differs in case alone. */
export function indexOfName(names: string[], name: string): number {
  if (names.includes(name)) return names.indexOf(name);
  const similar = names.flatMap((each, index) => (folded(each) === folded(name) ? [index] : []));
  return similar.length === 1 ? similar[0]! : -1;
}
