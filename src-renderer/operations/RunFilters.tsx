import { operationStatus, operationType, type OperationFilter } from '@shared/operations/operation';
import { SearchBox } from '../components/SearchBox';
import { Select } from '../components/Select';
import { importedName, useDatastores } from '../datastores/state';
import { useDatasets } from '../state/workspace';
import { operationTypes } from './wording';
import { statuses } from '../activity/Status';
import classes from './operations.module.css';

export type RunFilter = Partial<OperationFilter>;

export const orders = {
  'Newest first': { sort: 'created', descending: true },
  'Oldest first': { sort: 'created', descending: false },
  'Longest first': { sort: 'duration', descending: true },
  'Shortest first': { sort: 'duration', descending: false },
} as const;
export type Order = keyof typeof orders;

/** A run in which checks failed is not listed as a success. */
function filterFor(chosen: string): RunFilter {
  if (chosen === 'checksFailed') return { statuses: undefined, hasFailedChecks: true };
  const status = operationStatus.safeParse(chosen).data;
  return { statuses: status && [status], hasFailedChecks: status === 'success' ? false : undefined };
}

interface Props {
  filter: RunFilter;
  /** The list is of one datastore, so no other is offered. */
  fixed: boolean;
  order: Order;
  onFilter: (change: RunFilter) => void;
  onOrder: (order: Order) => void;
}

export function RunFilters({ filter, fixed, order, onFilter, onOrder }: Props) {
  const datastores = useDatastores();
  const datasets = useDatasets();
  const tables = datasets
    .filter(({ datastoreId }) => filter.datastoreId === undefined || datastoreId === filter.datastoreId)
    .map(({ tableName, name }) => tableName ?? name);
  const choice = (label: string, value: string | undefined, options: string[][], onChange: (value: string) => void) => (
    <Select
      aria-label={label}
      value={value ?? ''}
      data={[['', `Any ${label.toLowerCase()}`], ...options].map(([value = '', label = value]) => ({ value, label }))}
      onChange={onChange}
    />
  );
  return (
    <div className={classes.filters}>
      <SearchBox
        label="Find by number or name"
        text={filter.search ?? ''}
        onChange={(text) => onFilter({ search: text.slice(0, 200) || undefined })}
      />
      {choice('Type', filter.types?.[0], Object.entries(operationTypes), (type) =>
        onFilter({ types: type ? [operationType.parse(type)] : undefined }),
      )}
      {choice(
        'Status',
        filter.hasFailedChecks ? 'checksFailed' : filter.statuses?.[0],
        [...operationStatus.options, 'checksFailed' as const].map((status) => [status, statuses[status].label]),
        (status) => onFilter(filterFor(status)),
      )}
      {!fixed &&
        choice(
          'Datastore',
          filter.datastoreId === undefined ? '' : String(filter.datastoreId),
          [['null', importedName], ...datastores.map(({ id, name }) => [String(id), name])],
          (id) => onFilter({ datastoreId: id ? Number(id) || null : undefined, table: undefined }),
        )}
      {choice(
        'Dataset',
        filter.table,
        [...new Set(tables)].sort().map((table) => [table]),
        (table) => onFilter({ table: table || undefined }),
      )}
      <Select ml="auto" aria-label="Order" data={Object.keys(orders)} value={order} onChange={onOrder} />
    </div>
  );
}
