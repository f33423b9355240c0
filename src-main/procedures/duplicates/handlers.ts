import { duplicates } from '@shared/duplicates/procedures';
import { counted } from '@shared/wording';
import { groupedRows, pageOfGroups, withoutSurplus } from '../../engine/rows/duplicate-groups';
import { family } from '../family';
import { addTableAsVersion } from '../datasets/new-version';
import { useQueriedTable } from '../rows/queried-table';

export default family(duplicates, {
  'duplicates.find'({ datasetId, ...page }, context) {
    const session = context.database.interactive();
    return useQueriedTable(context, datasetId, undefined, (table, version) => {
      const group = () => session.retain((scope) => scope.store(groupedRows(table, page.columns)));
      const key = JSON.stringify([version.profileId, 'duplicates', page.columns]);
      return context.selections.use(key, group, ({ name }) => pageOfGroups(session, table, name, page));
    });
  },

  'duplicates.remove'({ datasetId, columns }, context) {
    const title = `Remove duplicates from ${context.datasets.get(datasetId).name}`;
    return context.jobs.add({ type: 'deduplicate', title, datasetId, requestedBy: context.user }, async (work) => {
      const { session, stage } = work;
      const { kept, countRemoved } = await useQueriedTable(context, datasetId, undefined, async (table) => {
        const stored = await session.store(withoutSurplus(table, columns), stage('Comparing', 0.5));
        return { kept: { ...stored, columns: table.columns }, countRemoved: table.rowCount - stored.rowCount };
      });
      const compared = columns ? ` by ${columns.map((index) => kept.columns[index]).join(', ')}` : '';
      const label = `Removed ${counted(countRemoved, 'duplicate row')}${compared}`;
      if (countRemoved > 0) await addTableAsVersion(context, work, { datasetId, label }, kept);
      else await session.drop(kept.name);
      return { countRows: kept.rowCount, countRemoved };
    });
  },
});
