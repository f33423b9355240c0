import type { Listed } from './store';

/**
 * After a folder's patterns are edited, which table has become which, from old name to new. `read` names the tables that
 * have datasets, most wanted first: only those move, and never onto each other.
 */
export function renamedTables(before: Listed[], after: Listed[], read: string[]): Map<string, string> {
  const without = (tables: Listed[], others: Listed[]) => {
    const names = new Set(others.map(({ name }) => name));
    return tables.filter(({ name }) => !names.has(name));
  };
  const [gone, added] = [without(before, after), without(after, before)];
  const [gonePatterns, addedPatterns] = [gone, added].map((tables) => tables.filter(({ kind }) => kind === 'pattern'));
  const closeness = (from: Listed, to: Listed) => {
    const files = new Set(from.files);
    // With no file to go by, the one pattern that took the place of another is the same table.
    if (files.size === 0)
      return Number(gonePatterns!.length === 1 && addedPatterns!.length === 1 && to.kind === 'pattern');
    if (to.kind === 'file' && files.size > 1) return 0;
    const shared = to.files!.filter((file) => files.has(file)).length;
    return shared / (files.size + to.files!.length - shared);
  };
  const pairs = read
    .flatMap((name) => gone.find((table) => table.name === name) ?? [])
    .flatMap((from) => added.map((to) => ({ from: from.name, to: to.name, closeness: closeness(from, to) })))
    .filter(({ to, closeness }) => closeness > 0 && !read.includes(to))
    .sort((a, b) => b.closeness - a.closeness);
  const renamed = new Map<string, string>();
  for (const { from, to } of pairs)
    if (!renamed.has(from) && ![...renamed.values()].includes(to)) renamed.set(from, to);
  return renamed;
}
