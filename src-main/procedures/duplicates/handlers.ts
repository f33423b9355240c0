import { duplicates } from '@shared/duplicates/procedures';
import { groupedRows, pageOfGroups } from '../../engine/rows/duplicate-groups';
import { variableAt } from '../../engine/rows/filters';
import { family } from '../family';
import { startUpdate } from '../steps/update';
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

  async 'duplicates.remove'({ datasetId, columns }, context) {
    const profile = await context.results.profileOf(context.datasets.get(datasetId).version);
    const names = columns && { columns: columns.map((index) => variableAt(profile, index).name) };
    const add = [{ step: 'deduplicate' as const, ...names }];
    return startUpdate(context, datasetId, 'Remove duplicates from', { add }, 'deduplicate');
  },
});
