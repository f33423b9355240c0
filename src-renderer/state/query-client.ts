import type { Input, Output, ProcedureName } from '@shared/procedures';
import { notifyManager, QueryCache, QueryClient, queryOptions, type Query } from '@tanstack/react-query';
import { notifyFailure } from '../components/notify';
import { call } from '../transport';

// The default is a timer, which lets the browser paint once between a change of view and the answer that goes with it.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: (error, query) => query.meta?.notifyOnFailure && void report(error) }),
  defaultOptions: {
    // The engine is local, so a call needs no network and would fail the same way again. Only events outdate answers.
    queries: {
      networkMode: 'always',
      retry: false,
      staleTime: Infinity,
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
    },
  },
});

/** Stays silent if listing the datasets failed too, since the frame then says that the workspace did not open. */
async function report(error: Error): Promise<void> {
  await Promise.allSettled(queriesOf('datasets.list').flatMap(({ promise }) => promise ?? []));
  if (cachedAnswer('datasets.list', {})) notifyFailure(error);
}

const minute = 60_000;

/** How long an answer is kept once nothing shows it. Any other is dropped at once. */
const keptFor: Partial<Record<ProcedureName, number>> = {
  'rules.catalog': Infinity,
  'datasets.get': 5 * minute,
  'analyses.get': minute,
  'comparisons.get': minute,
  'matching.get': minute,
  'problems.get': minute,
  'relations.get': minute,
  'rows.page': minute,
};

/** `dependencies` are whatever else the answer depends on, such as the revision of a dataset. */
export const queryOf = <Name extends ProcedureName>(name: Name, input: Input<Name>, ...dependencies: unknown[]) =>
  queryOptions({
    queryKey: [name, input, ...dependencies.filter((dependency) => dependency !== undefined)],
    queryFn: () => call(name, input),
    gcTime: keptFor[name] ?? 0,
  });

/** All the queries of a procedure, or those whose input has these fields. */
export const queriesOf = <Name extends ProcedureName>(name: Name, input: Partial<Input<Name>> = {}): Query[] =>
  queryClient.getQueryCache().findAll({ queryKey: [name, input] });

export const cachedAnswer = <Name extends ProcedureName>(name: Name, input: Input<Name>): Output<Name> | undefined =>
  queryClient.getQueryData([name, input]);

/** Calls the listener with each new answer of a procedure, before React draws it. */
export function onAnswer<Name extends ProcedureName>(name: Name, listener: (answer: Output<Name>) => void): void {
  queryClient.getQueryCache().subscribe((event) => {
    const query = event.query as Query;
    if (event.type === 'updated' && event.action.type === 'success' && query.queryKey[0] === name) {
      listener(query.state.data as Output<Name>);
    }
  });
}

/** An answer that is on its way may be from before the change, so a new request follows it. */
async function refetchQuery(query: Query, beforeRequest?: () => void): Promise<void> {
  await Promise.allSettled([query.promise]);
  beforeRequest?.();
  const filter = { predicate: (other: Query) => other === query };
  if (query.isActive()) await queryClient.invalidateQueries(filter, { cancelRefetch: false });
  if (query.getObserversCount() === 0) queryClient.removeQueries(filter);
}

/** Resolves once what is on screen is up to date. A failure goes to the component that shows the answer. */
export async function refetch<Name extends ProcedureName>(name: Name, input?: Partial<Input<Name>>): Promise<void> {
  await Promise.all(queriesOf(name, input).map((query) => refetchQuery(query)));
}

const refreshInterval = 500;
const refreshesAtOnce = 6;
const drainedAt = new WeakMap<Query, number>();

/** A leaky bucket: the few changes that one click makes show at once, and a long series of them twice a second. */
async function rateLimit(query: Query): Promise<void> {
  const now = performance.now();
  const from = Math.max(now, drainedAt.get(query) ?? 0);
  drainedAt.set(query, from + refreshInterval);
  const delay = from - now - (refreshesAtOnce - 1) * refreshInterval;
  if (delay > 0) await new Promise((resume) => setTimeout(resume, delay));
}

const outdated = new Set<Query>();
const refreshing = new Set<Query>();

/** An operation changes hundreds of datasets in seconds, so all the changes since one request share the next. */
export async function outdate(query: Query): Promise<void> {
  outdated.add(query);
  if (refreshing.has(query)) return;
  refreshing.add(query);
  while (outdated.has(query)) {
    await rateLimit(query);
    await refetchQuery(query, () => outdated.delete(query));
  }
  refreshing.delete(query);
}

/** Applies a change that is already known, such as one that an event carries, without asking again. */
export function updateAnswer<Name extends ProcedureName>(
  name: Name,
  input: Partial<Input<Name>>,
  change: (answer: NonNullable<Output<Name>>) => Output<Name>,
): void {
  for (const query of queriesOf(name, input)) {
    const { data, fetchStatus } = query.state;
    if (data) queryClient.setQueryData<unknown>(query.queryKey, change(data as NonNullable<Output<Name>>));
    if (fetchStatus === 'fetching') void outdate(query);
  }
}
