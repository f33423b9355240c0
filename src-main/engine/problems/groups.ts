import type { Suspect } from '@shared/problems';
import { counted } from '@shared/wording';
import { paced } from '../pace';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { isMissing } from '../values/missing';
import { valueOf } from '../values/value';
import type { Dependency } from './dependencies';
import { quoted, type Suspicion } from './detector';

const mostGroups = 100_000;

/** The cells, in all rows, that go against the rest of their group. */
export async function breachesOf(
  session: Session,
  table: Table,
  { key, column, strength, reports }: Dependency,
  isSuspect: (text: string) => boolean,
): Promise<(Suspect & Suspicion)[]> {
  const [keyText, text] = [cell(key.index), cell(column.index)];
  const groups = await session.tuples<[string, { text: string; value: string | null; count: number }[]]>(sql`
    SELECT key, list({text: coalesce(text, ''), value: CASE WHEN NOT ${isMissing(sql`text`, column.reading)} THEN coalesce(${valueOf(sql`text`, column.reading)}::VARCHAR, text) END, count: n} ORDER BY n DESC, text)
    FROM (
      SELECT ${keyText} AS key, ${text} AS text, count(*) AS n FROM ${table.name} GROUP BY key, text
      QUALIFY count(*) OVER (PARTITION BY key) > 1 AND max(n) OVER (PARTITION BY key) > 1)
    WHERE NOT ${isMissing(sql`key`, key.reading)} GROUP BY key ORDER BY sum(n) DESC, key LIMIT ${mostGroups}`);
  const breaches: (Suspect & Suspicion)[] = [];
  await paced(groups, session.signal, ([name, members]) => {
    const open = members.filter((member) => !isSuspect(member.text));
    const [usual, ...others] = open.filter(({ value }) => value !== null);
    if (!usual) return;
    const rivals = others.filter(({ value }) => value !== usual.value);
    const filled = rivals.reduce((sum, { count }) => sum + count, usual.count);
    const settled = usual.count >= 2 * (rivals[0]?.count ?? 0) && usual.count > filled / 2;
    const reason = `${key.name} ${quoted(name)} has ${quoted(usual.text)} in ${counted(usual.count, 'row')}.`;
    const common = {
      key: name,
      reason,
      suggestion: settled ? usual.text : null,
      confidence: 0.45 + 0.5 * strength * (usual.count / (filled + 1)),
    };
    const enough = usual.count >= (strength > 0.95 ? 2 : 3);
    for (const { text, count } of enough ? rivals : [])
      if (reports ? count < usual.count : settled && count <= Math.min(usual.count / 2, Math.max(4, usual.count / 10)))
        breaches.push({ ...common, kind: 'disagreement', text, count });
    const blanks = open.filter(({ value }) => value === null);
    const gaps = blanks.reduce((sum, { count }) => sum + count, 0);
    if (usual.count >= 2 && (reports || gaps <= filled))
      for (const { text, count } of blanks) breaches.push({ ...common, kind: 'blank', text, count });
  });
  return breaches;
}
