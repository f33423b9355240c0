import { Button } from '@mantine/core';
import type { Variable } from '@shared/columns/profile';
import { Rows3, Search } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { EmptyNotice } from '../components/Notice';
import { useDataset } from '../datasets/context';
import { Grid, type GridColumn, type GridHandle } from '../grid/Grid';
import { useRowCount } from '../grid/pages';
import { clamp } from '../grid/viewport';
import { useAnalysis } from '../checks/analyses';
import { columnOf } from '../state/views';
import { typeTraits } from '../columns/column-types';
import { explainFailures, explainFault } from './fault-wording';
import { CleansedValues } from './CleansedValues';
import { ColumnHeader, headerHeight } from './ColumnHeader';
import { RowsToolbar } from './RowsToolbar';
import { useRowQuery } from './useRowQuery';

const widthFor = ({ name, maxLength }: Variable) =>
  Math.round(clamp(Math.max(name.length * 7.5 + 80, (maxLength ?? 0) * 7.5 + 24), 112, 260));

export function RowsTab() {
  const { id, profile } = useDataset();
  const { variables, countVariables, countRows } = profile;
  const { query, setQuery } = useRowQuery();
  const analysis = useAnalysis(query.analysisId);
  const grid = useRef<GridHandle>(null);

  const source = useMemo(() => ({ datasetId: id, query }), [id, query]);
  const count = useRowCount(source, countVariables);

  const { sort } = query;
  const columns = useMemo(
    () =>
      variables.map((variable, column): GridColumn => ({
        name: variable.name,
        width: widthFor(variable),
        numeric: typeTraits[variable.type].family === 'number',
        sorted: sort?.column !== column ? undefined : sort.descending ? 'descending' : 'ascending',
      })),
    [variables, sort],
  );

  return (
    <>
      <RowsToolbar
        query={query}
        analysis={analysis}
        total={count.total}
        onChange={setQuery}
        onGoTo={(at) => grid.current?.goTo(at)}
      />
      <Grid
        ref={grid}
        label="Rows"
        columns={columns}
        source={source}
        count={count}
        lastRowNumber={countRows}
        firstColumn={query.filters
          .map((filter) =>
            'check' in filter ? analysis?.checks[filter.check ?? -1]?.columnIndexes[0] : columnOf(filter),
          )
          .find((column) => column !== undefined)}
        headerHeight={headerHeight}
        renderHeader={(column) => (
          <ColumnHeader variable={variables[column]!} column={column} query={query} onChange={setQuery} />
        )}
        explain={({ text, faults, failures }, column) => {
          const failed = explainFailures(failures, analysis, column);
          const reasons = [...faults.map((fault) => explainFault(fault, text, variables[column]!)), ...failed];
          return { mark: failed.length > 0 ? 'failed' : faults[0]?.kind, reasons };
        }}
        explainRow={({ failures }) => explainFailures(failures, analysis)}
        renderNote={({ row, column }) => analysis && <CleansedValues {...{ analysis, row, column }} />}
        empty={
          countRows === 0 ? (
            <EmptyNotice icon={Rows3} title="The table has no rows" />
          ) : (
            <EmptyNotice icon={Search} title="No rows match">
              <Button onClick={() => setQuery({ filters: [], sort })}>Show all rows</Button>
            </EmptyNotice>
          )
        }
      />
    </>
  );
}
