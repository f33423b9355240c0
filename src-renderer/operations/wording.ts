import type { Connection } from '@shared/datastores/datastore';
import type { Operation, OperationSettings } from '@shared/operations/operation';
import { counted, shorten } from '@shared/wording';

export const operationTypes = { profile: 'Profile', scan: 'Scan' } as const;

export const tableKinds = { file: 'File', pattern: 'Pattern', table: 'Table', view: 'View' } as const;

/** What each level of inference adds to those below it. */
export const levels = [
  'No checks',
  'Columns, row count, filled cells, categories, nothing negative or in the future',
  'Keys, ranges and formats',
  'Trends, gaps in time, and order between columns',
  'Formulas, and references between datasets',
  'Steady shares of blanks, values and formats',
];

export const titleOf = ({ settings, datastoreName }: Pick<Operation, 'settings' | 'datastoreName'>): string =>
  `${operationTypes[settings.type]} ${datastoreName}`;

export function describeScope({ tables, tags }: OperationSettings): string {
  const named = tables.length > 3 ? counted(tables.length, 'dataset') : tables.join(', ');
  const tagged = tags.length > 0 && `${named ? 'those tagged' : 'Tagged'} ${tags.join(' or ')}`;
  return shorten([named, tagged].filter(Boolean).join(', and '), 200) || 'All datasets';
}

export function describeRows({ recordLimit, greaterThanTime, greaterThanBatch }: OperationSettings): string {
  const thresholds = [
    greaterThanTime !== null && `after ${greaterThanTime.replace('T', ' ').replace(/(:00)?Z$/, ' UTC')}`,
    greaterThanBatch !== null && `after batch ${greaterThanBatch}`,
  ].filter(Boolean);
  const amount = recordLimit === null ? 'All rows' : `Up to ${counted(recordLimit, 'row')} of each`;
  return thresholds.length > 0 ? `${amount}, ${thresholds.join(' or ')}` : amount;
}

export const describeInference = ({ level, asDraft }: OperationSettings): string =>
  level === 0 ? 'None' : `Level ${level}, as ${asDraft ? 'suggestions' : 'active checks'}`;

export const addressOf = (connection: Connection): string =>
  connection.kind === 'postgres'
    ? `${connection.user}@${connection.host}:${connection.port}/${connection.database}, schema ${connection.schema}`
    : connection.path;
