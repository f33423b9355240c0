import { randomUUID } from 'node:crypto';
import { AssayError } from '@shared/errors';
import type { Matching } from '@shared/matching/matching';
import { matching } from '@shared/matching/procedures';
import { findMatches } from '../../engine/matching/find';
import { inOrder, outline, surplusRows, withCells, withFullness, type Reviewed } from '../../engine/matching/review';
import { variableAt } from '../../engine/rows/filters';
import { removalOf } from '../../engine/steps/deduplicate';
import { withWorkers } from '../../engine/workers/pool';
import type { Context } from '../context';
import { family } from '../family';
import { updateDataset } from '../steps/update';
import { useQueriedTable } from '../rows/queried-table';

const kind = 'matching';
type Kept = { summary: Matching; groups: Reviewed };

/** Row numbers mean nothing in another version, nor choices in another search. */
async function searchOf(context: Context, versionId: string, matchingId: string): Promise<Kept> {
  const kept = await context.derived.latest<Kept>(versionId, kind);
  if (kept?.summary.id === matchingId) return kept;
  throw new AssayError('conflict', 'The dataset or the search has changed since. Find the duplicates again.');
}

export default family(matching, {
  'matching.find'({ datasetId, columns }, context) {
    const title = `Find fuzzy duplicates in ${context.datasets.get(datasetId).name}`;
    const chosen = columns && [...new Set(columns)].sort((a, b) => a - b);
    return context.jobs.add(
      { type: 'match', title, datasetId, requestedBy: context.user },
      ({ session, signal, stage }) =>
        useQueriedTable(context, datasetId, undefined, async (table, version) => {
          for (const column of chosen ?? []) variableAt(table, column);
          const readings = table.variables.map(({ reading }) => reading);
          await context.derived.obtain<Kept>(version.id, kind, [chosen, readings], async () => {
            const { summary, groups } = await withWorkers(signal, (run) =>
              findMatches({ session, run, stage }, table, chosen),
            );
            return {
              summary: { id: randomUUID(), createdAt: context.now(), ...summary },
              groups: await withFullness(session, table, groups),
            };
          });
        }),
    );
  },

  'matching.get': async ({ datasetId }, context) =>
    (await context.derived.latest<Kept>(context.datasets.get(datasetId).version.id, kind))?.summary ?? null,

  'matching.groups': ({ datasetId, matchingId, offset, limit, order }, context) =>
    useQueriedTable(context, datasetId, undefined, async (table, version) => {
      const { groups } = await searchOf(context, version.id, matchingId);
      const wanted = inOrder(groups, order).slice(offset, offset + limit);
      return withCells(context.database.interactive(), table, groups, wanted);
    }),

  async 'matching.rows'({ datasetId, matchingId, offset, limit }, context) {
    const { groups } = await searchOf(context, context.datasets.get(datasetId).version.id, matchingId);
    return groups.weakest.slice(offset, offset + limit).map((_, place) => outline(groups, offset + place));
  },

  'matching.remove'({ datasetId, matchingId, ...choices }, context) {
    const title = `Remove fuzzy duplicates from ${context.datasets.get(datasetId).name}`;
    return context.jobs.add({ type: 'deduplicate', title, datasetId, requestedBy: context.user }, async (work) => {
      const { version } = context.datasets.get(datasetId);
      const search = await searchOf(context, version.id, matchingId);
      const compared = search.summary.columns.map(({ column }) => column);
      const groups = await surplusRows(search.groups, choices, work.signal);
      const add = await context.tables.use(version, async (table, profile) =>
        groups.length > 0 ? [await removalOf(work.session, table, profile, compared, groups)] : [],
      );
      return updateDataset(context, work, datasetId, { add });
    });
  },
});
