import { z } from 'zod';
import { connection, serial, type Datastore, type DatastoreTable } from './datastore';
import { name, takes } from '../takes';

const datastoreId = serial;
const password = z.string().min(1).max(1000);

export const datastores = {
  /** By name. */
  'datastores.list': takes({}).gives<Datastore[]>(),
  /** Whether a password can be kept. Where not, it must be named as an environment variable. */
  'datastores.abilities': takes({}).gives<{ keychain: boolean }>(),
  /** Refused, with the reason, unless it can be reached. It reads no table: an operation does. */
  'datastores.add': takes({ name, connection, password: password.optional() }).gives<Datastore>(),
  /** The password is kept unless another is given, or null, or the host, port or encryption changes. */
  'datastores.update': takes({
    datastoreId,
    name: name.optional(),
    connection: connection.optional(),
    password: password.nullish(),
  }).gives<Datastore>(),
  /** Its operations and schedules go with it. Its datasets stay, as if imported. */
  'datastores.delete': takes({ datastoreId }).gives<null>(),
  /** What it holds now, by name. Null gives the imported datasets. */
  'datastores.tables': takes({ datastoreId: datastoreId.nullable() }).gives<DatastoreTable[]>(),
};
