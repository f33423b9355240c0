import { z } from 'zod';
import { serial, type Datastore } from '@shared/datastores/datastore';
import type { Verdict } from '@shared/checks/verdict';

/** The reference writes an id both as a number and as text. */
export const numbered = z.union(
  [serial, z.string().regex(/^\d+$/).transform(Number).pipe(serial)],
  'is a number, such as 1',
);
export const ofNumber = z.object({ id: numbered });

export const paging = z.object({
  page: z.coerce.number().int().min(1).max(1e9).default(1),
  size: z.coerce.number().int().min(1).max(500).default(50),
});
type Paging = z.output<typeof paging>;

export const offsetOf = ({ page, size }: Paging): number => (page - 1) * size;

export const paged = <Item>(items: Item[], total: number, { page, size }: Paging) => ({
  items,
  total,
  page,
  size,
  pages: Math.ceil(total / size),
});

export const pageOf = <Item>(all: Item[], asked: Paging) =>
  paged(all.slice(offsetOf(asked), offsetOf(asked) + asked.size), all.length, asked);

const datastoreTypes = { folder: 'folder', sqlite: 'sqlite', postgres: 'postgresql' };

export const datastoreOf = ({ id, name, connection: { kind } }: Datastore) => ({
  id,
  name,
  store_type: kind === 'folder' ? 'dfs' : 'jdbc',
  type: datastoreTypes[kind],
  enrich_only: false,
  enrich_container_prefix: null,
  favorite: false,
});

export const shownVerdict = ({ status, reason }: Verdict) => ({ status, reason });

export function containerOf(id: string | null, name: string, kind: string) {
  const isTable = kind === 'table' || kind === 'view';
  return { id, name, container_type: isTable ? 'table' : 'file', table_type: isTable ? kind : null };
}
