import { toFailure, type Failure } from '@shared/errors';
import type { Input, Output, ProcedureName, WorkspaceEvent } from '@shared/procedures';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { call } from '../transport';

const listeners = new Set<(event: WorkspaceEvent) => void>();

export const announce = (event: WorkspaceEvent): void => listeners.forEach((listener) => listener(event));

export interface Answered<Value> {
  /** The last answer, which while `stale` is to an earlier question. */
  value?: Value;
  failure?: Failure;
  stale: boolean;
  retry: () => void;
}

/**
 * Asks when the input changes, and again after each event that `outdates` the answer. A null input asks nothing. While
 * one question is being answered, only the newest waits its turn.
 */
export function useAnswer<Name extends ProcedureName>(
  name: Name,
  input: Input<Name> | null,
  outdates?: (event: WorkspaceEvent) => boolean,
): Answered<Output<Name>> {
  const question = JSON.stringify(input);
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ question?: string; value?: Output<Name>; failure?: Failure }>({});
  const turn = useRef(Promise.resolve());
  const retry = () => setRound((last) => last + 1);

  const hear = useEffectEvent((event: WorkspaceEvent) => outdates?.(event) && retry());
  useEffect(() => {
    const listener = (event: WorkspaceEvent) => void hear(event);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);

  useEffect(() => {
    let wanted = question !== 'null';
    turn.current = turn.current.then(async () => {
      if (!wanted) return;
      try {
        const value = await call(name, JSON.parse(question) as Input<Name>);
        if (wanted) setAnswer({ question, value });
      } catch (error) {
        if (wanted) setAnswer({ question, failure: toFailure(error) });
      }
    });
    return () => {
      wanted = false;
    };
  }, [name, question, round]);

  if (input === null) return { stale: false, retry };
  return { value: answer.value, failure: answer.failure, stale: answer.question !== question, retry };
}
