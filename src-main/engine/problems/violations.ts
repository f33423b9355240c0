import { counted, quoted } from '@shared/wording';
import { totalCount } from '@shared/sum';
import type { Facts } from '../facts/sample';
import { pacedEach } from '../pace';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { isMissing } from '../values/missing';
import { valueOf } from '../values/value';
import type { Dependency } from './dependencies';
import type { Detected } from './detector';

const mostGroups = 100_000;

/** One text of a group, with the first and last of its rows. */
type Member = { text: string; value: string | null; count: number; first: number; last: number };

/** The chance that the rows of a rarer value, if they fell at random, would all lie before the usual ones or all after. */
function chanceApart(other: Member, usual: Member): number {
  let chance = 2;
  for (let row = 1; row <= other.count && chance > 1e-9; row++) chance *= row / (usual.count + row);
  return chance;
}

/** The cells that violate a functional dependency, such as one Bostn among the rows of postcode 02108. */
export async function violationsOf(
  { session, table }: Facts,
  { key, column, strength, reports }: Dependency,
  isSuspect: (text: string) => boolean,
): Promise<Detected[]> {
  const [keyText, text] = [cell(key.index), cell(column.index)];
  const groups = await session.tuples<[string, Member[]]>(sql`
    SELECT key, list({text: coalesce(text, ''), value: CASE WHEN NOT ${isMissing(sql`text`, column.reading)} THEN coalesce(${valueOf(sql`text`, column.reading)}::VARCHAR, text) END, count: n, first: first, last: last} ORDER BY n DESC, text)
    FROM (
      SELECT ${keyText} AS key, ${text} AS text, count(*) AS n, min(rowid)::INTEGER AS first, max(rowid)::INTEGER AS last FROM ${table.name} GROUP BY key, text
      QUALIFY count(*) OVER (PARTITION BY key) > 1 AND max(n) OVER (PARTITION BY key) > 1)
    WHERE NOT ${isMissing(sql`key`, key.reading)} GROUP BY key ORDER BY sum(n) DESC, key LIMIT ${mostGroups}`);
  const violations: Detected[] = [];
  const apart = new Set<Detected>();
  let [disagreements, apartByChance] = [0, 0];
  await pacedEach(groups, session.signal, ([name, members]) => {
    const open = members.filter((member) => !isSuspect(member.text));
    const [usual, ...others] = open.filter(({ value }) => value !== null);
    if (!usual) return;
    const dissenting = others.filter(({ value }) => value !== usual.value);
    const filled = dissenting.reduce((sum, { count }) => sum + count, usual.count);
    const hasMajority = usual.count >= 2 * (dissenting[0]?.count ?? 0) && usual.count > filled / 2;
    const reason = `${key.name} ${quoted(name)} has ${quoted(usual.text)} in ${counted(usual.count, 'row')}.`;
    const confidence = 0.45 + 0.5 * strength * (usual.count / (filled + 1));
    const common = { key: name, reason, suggestion: hasMajority ? usual.text : null, confidence };
    const enough = usual.count >= (strength > 0.95 ? 2 : 3);
    for (const other of enough ? dissenting : []) {
      const { text, count } = other;
      const isRare = hasMajority && count <= Math.min(usual.count / 2, Math.max(4, usual.count / 10));
      if (!(reports ? count < usual.count : isRare)) continue;
      const violation = {
        ...common,
        kind: 'disagreement' as const,
        text,
        count,
        meant: reports ? undefined : usual.text,
      };
      const chance = chanceApart(other, usual);
      violations.push(violation);
      disagreements++;
      apartByChance += chance;
      if (reports || (other.first < usual.last && other.last > usual.first)) continue;
      apart.add(violation);
      if (count > 1 && chance < 0.02) violation.suggestion = null;
    }
    const blanks = open.filter(({ value }) => value === null);
    const gaps = totalCount(blanks);
    if (usual.count >= 2 && (reports || gaps <= filled))
      for (const { text, count } of blanks) violations.push({ ...common, kind: 'blank', text, count });
  });
  // Errors are scattered. If the rarer values mostly lie wholly before or after the usual one, they are changes over
  // time, such as a customer's new address.
  const changes = apart.size >= Math.max(3, 0.8 * disagreements, 2 * apartByChance);
  return changes ? violations.filter((violation) => !apart.has(violation)) : violations;
}
