import { datasetsNamedBy, type CheckSpec } from '@shared/checks/check';
import { tableResult, type OperationSettings, type TableResult } from '@shared/operations/operation';
import type { Listed } from '../../engine/stores/store';
import type { StoredDataset } from '../../workspace/datasets';
import type { Context } from '../context';

/** Makes a test of whether a dataset has one of the checks that `checksOf` gives, or one of them looks values up in it. */
export function neededByChecks({ datasets }: Context, checksOf: (datasetId: string) => { spec: CheckSpec }[]) {
  const names = datasets
    .list()
    .flatMap(({ id, name }) => checksOf(id).flatMap(({ spec }) => [name, ...datasetsNamedBy(spec)]));
  const needed = new Set(names.map((name) => name.toLowerCase()));
  return ({ name }: StoredDataset): boolean => needed.has(name.toLowerCase());
}

/**
 * A table may be named by its dataset too. One that is not there is kept, so that it fails by name, as is any that has
 * left the source while it has checks to run, or while checks look values up in it.
 */
export function chooseTables(context: Context, present: Listed[], settings: OperationSettings): TableResult[] {
  const { checks, datasets, datastores } = context;
  const { datastoreId, tables, tags } = settings;
  const kinds = new Map(present.map(({ name, kind }) => [name, kind]));
  const known = new Map(datasets.of(datastoreId).map((dataset) => [dataset.tableName ?? dataset.name, dataset]));
  const tablesWhere = (test: (dataset: StoredDataset, table: string) => boolean) =>
    [...known].flatMap(([table, dataset]) => (test(dataset, table) ? table : []));
  const wanted = new Set(tags.map((tag) => tag.toLowerCase()));
  const isNeeded = neededByChecks(context, (id) => checks.activeFor(id));
  const names =
    tables.length + tags.length === 0
      ? [...kinds.keys(), ...tablesWhere(isNeeded)]
      : [
          ...tables.map((name) => (kinds.has(name) ? name : (tablesWhere((each) => each.name === name)[0] ?? name))),
          ...tablesWhere((dataset) => dataset.tags.some((tag) => wanted.has(tag.toLowerCase()))),
        ];
  const isFolder = datastoreId === null || datastores.get(datastoreId).connection.kind === 'folder';
  return [...new Set(names)].map((table) =>
    tableResult.parse({
      table,
      kind: kinds.get(table) ?? (isFolder ? 'file' : 'table'),
      datasetId: known.get(table)?.id,
    }),
  );
}
