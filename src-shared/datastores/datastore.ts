import { z } from 'zod';
import type { ColumnType } from '../columns/profile';
import { formatShare } from '../wording';

/** Datastores, operations and schedules are numbered from 1, and a number is never used again. */
export const serial = z.int().min(1);

const text = z
  .string()
  .trim()
  .min(1, 'must not be blank')
  .max(1000)
  .regex(/^[^\0]*$/, 'must not hold a NUL');

export const datastoreKinds = { folder: 'Folder', sqlite: 'SQLite file', postgres: 'PostgreSQL' } as const;
export const tlsModes = {
  verify: 'Encrypted, with the certificate checked',
  require: 'Encrypted, with any certificate',
  off: 'Not encrypted',
} as const;

/**
 * A full path on the machine that Assay runs on, so in a browser it is typed and not chosen. It is not a handle, as other
 * paths are: a procedure that takes one keeps a caller over HTTP to what the workspace's owner has added.
 */
export const storePath = text.clone();

/** Only the certificates are kept, since a PEM file may hold a private key too. */
const certificates = z
  .string()
  .max(2 ** 20)
  .overwrite((pem) => pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)?.join('\n') ?? '')
  .min(1, 'must be PEM text, with a line -----BEGIN CERTIFICATE-----');

export const connection = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('folder'),
    path: storePath,
    /** Such as `orders_*.csv`. The files that fit one are read as one table. Any other file is a table of its own. */
    patterns: z.array(text.max(200)).max(100).default([]),
  }),
  z.strictObject({ kind: z.literal('sqlite'), path: storePath }),
  z
    .strictObject({
      kind: z.literal('postgres'),
      host: text,
      port: z.int().min(1).max(65_535).default(5432),
      database: text,
      user: text,
      schema: text.default('public'),
      /** Left out, it is `verify`, or `off` for this machine when no CA certificate is given. */
      tls: z.enum(['verify', 'require', 'off']).optional(),
      /** The authorities to trust for this server, in place of the public ones. */
      caCertificate: certificates.optional(),
      /** The name of the environment variable that holds the password, in place of one in the keychain. */
      passwordVariable: text.regex(/^[a-z_]\w*$/i, 'is the name of a variable, such as SALES_PASSWORD').optional(),
    })
    .refine(({ tls = 'verify', caCertificate }) => !caCertificate || tls === 'verify', {
      path: ['caCertificate'],
      message: 'is only for a connection whose certificate is checked',
    }),
]);
export type Connection = z.output<typeof connection>;

export interface Datastore {
  id: number;
  name: string;
  connection: Connection;
  /** The keychain guards a password for it. No answer ever holds one. */
  hasPassword: boolean;
  createdAt: string;
  createdBy: string;
}

/** Something in a datastore that can be read as a dataset. */
export interface DatastoreTable {
  /** What operations choose it by: the name of a file or table, or a pattern. */
  name: string;
  kind: 'file' | 'pattern' | 'table' | 'view';
  /** The files that fit a pattern. */
  countFiles?: number;
  /** Null until an operation has read it. Tags and the incremental column are the dataset's. */
  datasetId: string | null;
}

/** Tags that differ only in case are one tag. */
export const tags = z.array(z.string().trim().min(1, 'must not be blank').max(60)).max(50);

/** A column's type as its database declares it. */
export interface DeclaredType {
  column: string;
  /** Such as `numeric(10,2)`. */
  declared: string;
  /** What it is read as, unless the user sets another. Null leaves it to be detected. */
  type: Exclude<ColumnType, 'empty'> | null;
}

/** Which rows of its source a version holds, when that is not all of them. */
export interface Portion {
  countSourceRows: number;
  /** From 0 to 1: the version's rows ÷ `countSourceRows`. */
  share: number;
  /** Such as "the first 1,000 rows with batch greater than 7". */
  description: string;
  /** Row-level security hides rows, so the count and the share are only of those that the account may see. */
  isRestricted?: true;
}

/** The share of its source that a version covers, in a few characters. */
export const formatCoverage = (portion: Portion | null): string =>
  portion?.isRestricted ? 'Partial' : formatShare(portion?.share ?? 1);
