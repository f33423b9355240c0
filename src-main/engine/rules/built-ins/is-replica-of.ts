import { counted } from '@shared/wording';
import { indexOfName } from '@shared/columns/names';
import { sql } from '../../sql/sql';
import { builtIn, listed } from '../built-in';
import { matchingKeys } from '../comparing';
import { firstOf, invalid, passOrFail } from '../logic';
import { parameter } from '../parameters';
import type { ScanPlan } from '../scan-plan';

const namesIn = ({ table }: ScanPlan) => table.columns.filter((_, index) => !table.variables[index]!.overflow);

export const isReplicaOf = builtIn({
  name: 'isReplicaOf',
  title: 'Is a copy of another dataset',
  description: 'The columns, or all of them if none is named, hold the same rows in both datasets, in any order.',
  group: 'table',
  inputs: {},
  moreColumns: true,
  parameters: { dataset: parameter.dataset('Dataset') },
  sentence: (subject, { dataset }, columns) =>
    `${columns.length > 0 ? subject : 'The table'} has the same rows as ${dataset}`,
  async compile(given, { dataset }, plan) {
    const other = plan.other(dataset);
    const lost = given.length > 0 ? [] : namesIn(other).filter((name) => indexOfName(plan.table.columns, name) < 0);
    if (lost.length > 0) return passOrFail(false, `${dataset} has columns that are not here: ${listed(lost)}.`);
    const columns = given.length > 0 ? given : namesIn(plan).map((name) => plan.column(name));
    const pairs = columns.map((column) => matchingKeys(column, other.column(column.name)));
    const [ours, theirs] = [pairs.flatMap(([keys]) => keys), pairs.flatMap(([, keys]) => keys)];
    const counts = sql`SELECT * EXCLUDE (here), count(*) FILTER (here) AS own, count(*) FILTER (NOT here) AS others
      FROM (SELECT ${ours}, true AS here FROM ${plan.rows()} UNION ALL SELECT ${theirs}, false FROM ${other.rows()})
      GROUP BY ALL HAVING own <> others`;
    const { session } = plan.context;
    const { name: differences } = await session.store(counts);
    const { absent, total } = await session.one<{ absent: number; total: number }>(
      sql`SELECT coalesce(sum(greatest(others - own, 0)), 0) AS absent, (SELECT count(*) FROM ${plan.rows()}) AS total FROM ${differences}`,
    );
    const [own, others] = plan.lookUp(ours, sql`FROM ${differences}`, 2);
    return {
      ...firstOf([
        invalid(sql`${others!} = 0`, 'NOT_FOUND', `${dataset} has no such row.`),
        invalid(sql`${own!} > ${others!}`, 'REPEATED', `${dataset} has this row fewer times.`),
      ]),
      shortfall:
        absent > 0
          ? {
              message: `${counted(absent, 'row')} of ${dataset} ${absent === 1 ? 'is' : 'are'} not here.`,
              share: total / (total + absent),
            }
          : undefined,
    };
  },
});
