import { userInfo } from 'node:os';
import type { z } from 'zod';
import { AssayError } from '@shared/errors';
import { procedures, type Call, type ProcedureName, type WorkspaceEvent } from '@shared/procedures';
import { version } from '../../package.json';
import { JobQueue } from '../jobs/queue';
import { Lender } from '../workspace/lender';
import { openWorkspace } from '../workspace/workspace';
import type { Context, Handlers } from './context';
import { datasets } from './datasets';
import { imports } from './imports';
import { rows } from './rows';

const handlers: Handlers = {
  ...imports,
  ...datasets,
  ...rows,
  'workspace.status': (_, { folder, warnings }) => ({ folder, version, warnings }),
  'jobs.list': ({ limit }, { jobs }) => jobs.latest(limit),
  'jobs.cancel': ({ jobId }, { jobs }) => jobs.cancel(({ id }) => id === jobId).then(() => null),
  'jobs.wait': ({ jobId }, { jobs }) => jobs.wait(jobId),
};

export interface Assay {
  /** Checks the input against the procedure's schema, so it may come from anywhere. */
  call: Call;
  listen(listener: (event: WorkspaceEvent) => void): void;
  close(): Promise<void>;
}

export interface AssayOptions {
  /** Without one, the workspace is temporary. */
  folder?: string;
  resources: string;
  now?: () => string;
}

function currentUser(): string {
  try {
    return userInfo().username;
  } catch {
    // An account in a container may have no name.
    return 'unknown';
  }
}

function parseInput(name: ProcedureName, input: unknown): unknown {
  if (!Object.hasOwn(procedures, name)) throw new AssayError('not_found', `There is no procedure named ${name}.`);
  const parsed = (procedures[name].input as z.ZodType).safeParse(input);
  if (parsed.success) return parsed.data;
  throw new AssayError(
    'invalid_input',
    parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`).join('; '),
  );
}

/** Opens a workspace, and gives the one way in to everything that can be done with it. */
export async function openAssay({
  folder,
  resources,
  now = () => new Date().toISOString(),
}: AssayOptions): Promise<Assay> {
  const listeners: ((event: WorkspaceEvent) => void)[] = [];
  const announce = (event: WorkspaceEvent) => listeners.forEach((listener) => listener(event));
  const workspace = await openWorkspace(folder);
  const jobs = await JobQueue.open(workspace, now, (job) => announce({ type: 'job', job }));
  const context: Context = {
    ...workspace,
    jobs,
    selections: new Lender(6),
    resources,
    user: currentUser(),
    now,
    announce,
  };
  let closed: Promise<void> | undefined;

  async function call(name: ProcedureName, input: unknown): Promise<unknown> {
    if (closed) throw new AssayError('cancelled', 'Assay is closing.');
    const parsed = parseInput(name, input);
    return await (handlers[name] as (input: unknown, context: Context) => unknown)(parsed, context);
  }

  return {
    call: call as Call,
    listen: (listener) => void listeners.push(listener),
    close: () => (closed ??= jobs.close().then(() => workspace.close())),
  };
}
