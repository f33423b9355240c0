import type { Suspect } from '@shared/problems/problems';
import { counted, quoted } from '@shared/wording';
import { paced } from '../pace';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { isMissing } from '../values/missing';
import { valueOf } from '../values/value';
import type { Dependency } from './dependencies';
import { type Suspicion } from './detector';

const mostGroups = 100_000;

/** One text of a group, with the first and last of its rows. */
type Member = { text: string; value: string | null; count: number; first: number; last: number };

/** The chance that a rival's rows, if they fell anywhere, would all lie before the usual ones or all after. */
function chanceApart(rival: Member, usual: Member): number {
  let chance = 2;
  for (let row = 1; row <= rival.count && chance > 1e-9; row++) chance *= row / (usual.count + row);
  return chance;
}

/** The cells, in all rows, that go against the rest of their group. */
export async function breachesOf(
  session: Session,
  table: Table,
  { key, column, strength, reports }: Dependency,
  isSuspect: (text: string) => boolean,
): Promise<(Suspect & Suspicion)[]> {
  const [keyText, text] = [cell(key.index), cell(column.index)];
  const groups = await session.tuples<[string, Member[]]>(sql`
    SELECT key, list({text: coalesce(text, ''), value: CASE WHEN NOT ${isMissing(sql`text`, column.reading)} THEN coalesce(${valueOf(sql`text`, column.reading)}::VARCHAR, text) END, count: n, first: first, last: last} ORDER BY n DESC, text)
    FROM (
      SELECT ${keyText} AS key, ${text} AS text, count(*) AS n, min(rowid)::INTEGER AS first, max(rowid)::INTEGER AS last FROM ${table.name} GROUP BY key, text
      QUALIFY count(*) OVER (PARTITION BY key) > 1 AND max(n) OVER (PARTITION BY key) > 1)
    WHERE NOT ${isMissing(sql`key`, key.reading)} GROUP BY key ORDER BY sum(n) DESC, key LIMIT ${mostGroups}`);
  const breaches: (Suspect & Suspicion)[] = [];
  const apart = new Set<Suspect>();
  let [disagreements, apartByChance] = [0, 0];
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
    for (const rival of enough ? rivals : []) {
      const { text, count } = rival;
      if (
        !(reports ? count < usual.count : settled && count <= Math.min(usual.count / 2, Math.max(4, usual.count / 10)))
      )
        continue;
      const breach = { ...common, kind: 'disagreement' as const, text, count, meant: reports ? undefined : usual.text };
      const chance = chanceApart(rival, usual);
      breaches.push(breach);
      disagreements++;
      apartByChance += chance;
      if (reports || (rival.first < usual.last && rival.last > usual.first)) continue;
      apart.add(breach);
      if (count > 1 && chance < 0.02) breach.suggestion = null;
    }
    const blanks = open.filter(({ value }) => value === null);
    const gaps = blanks.reduce((sum, { count }) => sum + count, 0);
    if (usual.count >= 2 && (reports || gaps <= filled))
      for (const { text, count } of blanks) breaches.push({ ...common, kind: 'blank', text, count });
  });
  // Errors fall anywhere. Values that keep coming after the usual one, or before it, are changes over time.
  const changes = apart.size >= Math.max(3, 0.8 * disagreements, 2 * apartByChance);
  return changes ? breaches.filter((breach) => !apart.has(breach)) : breaches;
}
