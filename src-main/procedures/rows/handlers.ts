import { rows } from '@shared/rows/procedures';
import { variableAt } from '../../engine/rows/filters';
import { fetchRows, idsOnPage, selectRows } from '../../engine/rows/page';
import { readTypedValue } from '../../engine/rows/typed-value';
import { family } from '../family';
import { useQueriedTable } from './queried-table';

export default family(rows, {
  'rows.page'({ datasetId, query, columns, ...page }, context) {
    const { database, selections } = context;
    const session = database.interactive();
    return useQueriedTable(context, datasetId, query.analysisId, async (table, version) => {
      const pageOf = async (selection: Parameters<typeof idsOnPage>[1]) => ({
        total: selection.rowCount,
        rows: await fetchRows(session, table, await idsOnPage(session, selection, page), columns),
      });
      if (query.filters.length === 0 && !query.sort) return pageOf({ rowCount: table.rowCount });
      const select = () => session.retain((scope) => scope.store(selectRows(table, query)));
      return selections.use(JSON.stringify([version.profileId, query]), select, pageOf);
    });
  },

  'rows.readValue': ({ datasetId, column, text }, context) =>
    useQueriedTable(context, datasetId, undefined, (table) =>
      readTypedValue(context.database.interactive(), variableAt(table, column), text),
    ),
});
