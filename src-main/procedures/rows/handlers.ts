import { rows } from '@shared/rows/procedures';
import { variableAt } from '../../engine/rows/filters';
import { fetchRows, selectRows } from '../../engine/rows/page';
import { readTypedValue } from '../../engine/rows/typed-value';
import { sql } from '../../engine/sql/sql';
import { family } from '../family';
import { useQueriedTable } from './queried-table';

export default family(rows, {
  'rows.page'({ datasetId, query, offset, limit, columns }, context) {
    const { database, selections } = context;
    const session = database.interactive();
    return useQueriedTable(context, datasetId, query.analysisId, async (table, version) => {
      if (query.filters.length === 0 && !query.sort) {
        const ids = Array.from(
          { length: Math.max(0, Math.min(limit, table.rowCount - offset)) },
          (_, place) => offset + place,
        );
        return { total: table.rowCount, rows: await fetchRows(session, table, ids, columns) };
      }
      const select = () => session.retain((scope) => scope.store(selectRows(table, query)));
      return selections.use(JSON.stringify([version.profileId, query]), select, async ({ name, rowCount }) => {
        const ids = await session.tuples<[number]>(
          sql`SELECT id FROM ${name} WHERE rowid BETWEEN ${offset} AND ${offset + limit - 1} ORDER BY rowid`,
        );
        return { total: rowCount, rows: await fetchRows(session, table, ids.flat(), columns) };
      });
    });
  },

  'rows.readValue': ({ datasetId, column, text }, context) =>
    useQueriedTable(context, datasetId, undefined, (table) =>
      readTypedValue(context.database.interactive(), variableAt(table, column), text),
    ),
});
