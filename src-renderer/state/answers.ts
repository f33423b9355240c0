import { toFailure, type Failure } from '@shared/errors';
import type { Input, Output, ProcedureName } from '@shared/procedures';
import { useQuery } from '@tanstack/react-query';
import pLimit, { type LimitFunction } from 'p-limit';
import { use, useState } from 'react';
import { DatasetContext } from '../datasets/context';
import { call } from '../transport';
import { revisionOf } from './details';
import { datasetsNamedBy } from './invalidation';
import { queryOf } from './query-client';

export interface Answered<Value> {
  /** The last answer, which while `stale` is to an earlier input. */
  value?: Value;
  failure?: Failure;
  stale: boolean;
  retry: () => void;
}

/** Inside a dataset's tab, an answer about that dataset holds for one revision of it. */
export function useRevision(name: ProcedureName, input: unknown): number | undefined {
  const dataset = use(DatasetContext);
  if (!dataset || !input || name === 'datasets.get') return undefined;
  return datasetsNamedBy(input).includes(dataset.id) ? revisionOf(dataset) : undefined;
}

/** A query that waits in the queue, and is never sent if nothing shows it when its turn comes. */
export const queuedQuery = <Name extends ProcedureName>(
  queue: LimitFunction,
  name: Name,
  input: Input<Name>,
  ...dependencies: unknown[]
) => ({
  ...queryOf(name, input, ...dependencies),
  queryFn: ({ signal }: { signal: AbortSignal }) =>
    queue(() => {
      signal.throwIfAborted();
      return call(name, input);
    }),
});

interface Options {
  /** Something besides the input that the answer depends on, and that no event announces. */
  dependsOn?: unknown;
  /** How many requests may run at once. */
  concurrency?: number;
}

/** A procedure's answer, kept up to date. A null input asks nothing. While one request runs, only the newest waits. */
export function useAnswer<Name extends ProcedureName>(
  name: Name,
  input: Input<Name> | null,
  { dependsOn, concurrency = 1 }: Options = {},
): Answered<Output<Name>> {
  const [queue] = useState(() => pLimit(concurrency));
  const { data, error, isPending, refetch } = useQuery({
    ...queuedQuery(queue, name, input!, useRevision(name, input), dependsOn),
    enabled: input !== null,
  });
  // Unlike `placeholderData`, this keeps a failure too, so that a message does not blink at each keystroke.
  const [shown, setShown] = useState({ data, error });
  if (!isPending && (shown.data !== data || shown.error !== error)) setShown({ data, error });

  if (input === null) return { stale: false, retry: () => undefined };
  const answer = isPending ? shown : { data, error };
  const outcome = answer.error ? { failure: toFailure(answer.error) } : { value: answer.data };
  return { ...outcome, stale: isPending, retry: () => void refetch() };
}

/**
 * For a component with no place to show a failure, which becomes a notification. It is undefined until the answer has
 * come. With `select`, the component is drawn again only when that part changes.
 */
export function useValue<Name extends ProcedureName, Part = Output<Name>>(
  name: Name,
  input: Input<Name> | null,
  select?: (answer: Output<Name>) => Part,
): Part | undefined {
  return useQuery({ ...queryOf(name, input!), enabled: input !== null, select, meta: { notifyOnFailure: true } }).data;
}
