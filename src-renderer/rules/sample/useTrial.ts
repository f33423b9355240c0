import { toFailure } from '@shared/errors';
import type { RuleDefinition, RuleTest } from '@shared/rules/rule';
import { useEffect, useId, useState } from 'react';
import { call } from '../../transport';
import type { Sheet } from './sheet';

export interface Trial {
  test?: RuleTest;
  /** Why the test as a whole was refused. */
  failure?: string;
  /** It answers an earlier state of the rule or the rows, and the next is on its way. */
  stale: boolean;
}

/** The parameters of a built-in rule are not all text. */
type Tried = Omit<Sheet, 'parameterValues'> & { parameterValues: Record<string, unknown> };

export const tryRule = (rule: string | RuleDefinition, { expected, ...sample }: Tried, slot?: string) =>
  call('rules.test', { rule, ...sample, slot });

/** Tries the rule after every change, without waiting. */
export function useTrial(rule: string | RuleDefinition, sheet: Tried): Trial {
  const slot = useId();
  const [answer, setAnswer] = useState<Omit<Trial, 'stale'> & { rule?: typeof rule; sheet?: Tried }>({});
  useEffect(() => {
    let wanted = true;
    tryRule(rule, sheet, slot).then(
      (test) => wanted && setAnswer({ rule, sheet, test }),
      (error) => wanted && setAnswer({ rule, sheet, failure: toFailure(error).message }),
    );
    return () => void (wanted = false);
  }, [rule, sheet, slot]);
  return { test: answer.test, failure: answer.failure, stale: answer.rule !== rule || answer.sheet !== sheet };
}
