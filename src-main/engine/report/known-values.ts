import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';

const mostWords = 4;
const edges = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;

/** The text and each run of a few of its words. Short ones and lone words in small letters name nobody. */
function phrasesIn(text: string): string[] {
  const words = text.split(/\s+/);
  const runs = words.flatMap((_, start) =>
    words.slice(start, start + mostWords).map((_, more) => words.slice(start, start + more + 1).join(' ')),
  );
  return [text.trim(), ...runs, ...runs.map((run) => run.replace(edges, ''))].filter(
    (phrase) => phrase.length >= 4 && !/^(\p{Ll}+|[\d.,]{0,6})$/u.test(phrase),
  );
}

/** Finds the parts of some texts that are also cells of personal columns, such as a customer's name in a note. */
export async function knownValuesIn(
  session: Session,
  table: Table,
  personalColumns: number[],
  texts: string[],
): Promise<string[]> {
  const phrases = new Set(texts.flatMap(phrasesIn));
  if (phrases.size === 0 || personalColumns.length === 0) return [];
  await using scope = session.scope();
  const wanted = await scope.create([sql`phrase VARCHAR`]);
  await scope.append(
    wanted,
    phrases.values().map((phrase) => [phrase]),
  );
  const found = new Set<string>();
  for (const column of personalColumns) {
    const cells = sql`SELECT lower(trim(${cell(column)})) FROM ${table.name}`;
    const query = sql`SELECT phrase FROM ${wanted} WHERE lower(phrase) IN (${cells})`;
    for (const [phrase] of await session.tuples<[string]>(query)) found.add(phrase);
  }
  return [...found];
}
