import type { WorkspaceEvent } from '@shared/procedures';
import type { PathOf } from '@shared/takes';
import type { Sql } from '../engine/sql/sql';
import type { JobQueue } from '../jobs/queue';
import type { RefCountedCache } from '../workspace/ref-counted-cache';
import type { Workspace } from '../workspace/workspace';

/** Encrypts passwords with a key that the operating system keeps. */
export interface Keychain {
  isAvailable(): Promise<boolean>;
  seal(password: string): Promise<string>;
  unseal(sealed: string): Promise<string>;
}

/** Each caller gets a shallow copy, so what must be shared is an object in it, and never the context itself. */
export interface Context extends Workspace {
  jobs: JobQueue;
  keychain?: Keychain;
  /** The rows that recent queries picked. */
  selections: RefCountedCache<{ name: Sql; rowCount: number }>;
  /** What stops the sample test that is running in each slot. */
  slots: Map<string, AbortController>;
  /** The folder of files that ship with Assay. */
  resources: string;
  user: string;
  /** For a caller that may not name any file it likes: the file that it means by a `path`. */
  pathOf?: PathOf;
  /** The caller has a `pathOf`, and yet is the workspace's owner, in a browser. */
  isOwner?: boolean;
  now: () => string;
  /** For a command in a temporary workspace: picks the only columns that an import keeps, and so has to profile. */
  keepColumns?: (names: string[]) => Promise<number[]>;
  /** Prints the HTML file at a path. Only the window can. */
  printPdf?: (path: string) => Promise<Buffer>;
  announce: (event: WorkspaceEvent) => void;
}
