import { userInfo } from 'node:os';
import { AssayError, logUnexpected } from '@shared/errors';
import { logged, rethrowUnless } from '@shared/log';
import type { Call, ProcedureName, WorkspaceEvent } from '@shared/procedures';
import { runJob, type RunJob } from '@shared/activity/waiting';
import { JobQueue } from '../jobs/queue';
import { RefCountedCache } from '../workspace/ref-counted-cache';
import { openWorkspace } from '../workspace/workspace';
import type { Channels } from './pipelines/channels';
import type { Context } from './context';
import { families } from './families';
import { completeAnalyses } from './checks/verdicts';

export { move } from '../engine/move';
export { tooMany } from '../engine/records/caps';
export { bySlice } from '../engine/records/slices';
export { foldedName, type Identity } from '../workspace/accounts';
export { writeDurably } from '../workspace/files';
export { digest, newSecret } from '../workspace/secrets';

export interface Assay extends AsyncDisposable {
  /** Checks the input against the procedure's schema, so it may come from anywhere. */
  call: Call;
  /** Starts a job, waits for it, and throws what stopped it. */
  runJob: RunJob;
  /** Calls in another's name, which jobs and results record. */
  as(caller: Pick<Context, 'user' | 'pathOf' | 'isOwner'>): Call;
  /** The name that `call` goes under. */
  owner: string;
  /** Not procedures, so that a password can be tried only where tries are counted. */
  accounts: Pick<Context['accounts'], 'identifyUser' | 'identifyKey'>;
  /** Not procedures, so that only the server can forget that an upload was cut short. */
  uploads: Context['uploads'];
  /** Returns a function that stops listening. */
  listen(listener: (event: WorkspaceEvent) => void): () => void;
  /** Records on their way through pipelines. They are streams, which no procedure could answer with. */
  channels(): Promise<Channels>;
  /** Runs schedules from now until closing, looking at the clock every so often. A one-off command does not ask. */
  startSchedules(everyMs?: number): void;
  close(): Promise<void>;
}

export interface AssayOptions {
  /** Without one, the workspace is temporary. */
  folder?: string;
  resources: string;
  now?: () => string;
  keychain?: Context['keychain'];
  keepColumns?: Context['keepColumns'];
  printPdf?: Context['printPdf'];
}

const loaders = new Map(Object.entries(families));

function currentUser(): string {
  try {
    return userInfo().username;
  } catch (error) {
    // An account in a container may have no name.
    rethrowUnless(error, 'ERR_SYSTEM_ERROR');
    return 'unknown';
  }
}

/** Opens a workspace, and gives the one way in to everything that can be done with it. */
export async function openAssay({
  folder,
  resources,
  keychain,
  keepColumns,
  printPdf,
  now = () => new Date().toISOString(),
}: AssayOptions): Promise<Assay> {
  const listeners = new Set<(event: WorkspaceEvent) => void>();
  const announce = (event: WorkspaceEvent) => listeners.forEach((listener) => listener(event));
  // Nearly every use starts with an import, whose code can load while DuckDB starts.
  const [workspace] = await Promise.all([openWorkspace(folder), families.imports()]);
  await completeAnalyses(workspace);
  const jobs = await JobQueue.open(workspace, now, (job) => announce({ type: 'job', job }));
  const context: Context = {
    ...workspace,
    jobs,
    keychain,
    selections: new RefCountedCache(6),
    slots: new Map(),
    resources,
    user: currentUser(),
    now,
    keepColumns,
    printPdf,
    announce,
  };
  workspace.tables.reconcile = async (rebuilt) =>
    (await import('./datasets/earlier-release')).reconcile(context, rebuilt);
  for (const stale of workspace.datasets.staleProfiles()) {
    const { reviseStaleProfile } = await import('./datasets/earlier-release');
    await reviseStaleProfile(context, stale).catch(logged('Revising a profile after an upgrade'));
  }
  const stopSchedules = new AbortController();
  let scheduling: Promise<void> | undefined;
  let closed: Promise<void> | undefined;

  async function call(name: ProcedureName, input: unknown, asked: Context): Promise<unknown> {
    const handler = (await loaders.get(name.split('.')[0]!)?.())?.default.get(name);
    if (!handler) throw new AssayError('not_found', `There is no procedure named ${name}.`);
    if (closed) throw new AssayError('cancelled', 'Assay is closing.');
    try {
      return (await handler(input, asked)) ?? null;
    } catch (error) {
      logUnexpected(error, `Calling ${name}`);
      throw error;
    }
  }

  async function close(): Promise<void> {
    stopSchedules.abort();
    await scheduling;
    await jobs.close();
    await workspace.close();
  }

  const callIn = (asked: Context) => ((name, input) => call(name, input, asked)) as Call;

  return {
    call: callIn(context),
    runJob: (name, input) => runJob(callIn(context), name, input),
    as: (caller) => callIn({ ...context, ...caller }),
    owner: context.user,
    accounts: workspace.accounts,
    uploads: workspace.uploads,
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    channels: async () => (await import('./pipelines/channels')).channelsOf(context),
    startSchedules(everyMs = 1000) {
      scheduling ??= import('./schedules/scheduler').then(({ keepSchedules }) =>
        keepSchedules(context, everyMs, stopSchedules.signal),
      );
    },
    close: () => (closed ??= close()),
    [Symbol.asyncDispose]: () => (closed ??= close()),
  };
}
