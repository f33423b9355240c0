import { toFailure } from '@shared/errors';
import type { RuleDefinition, RuleTest } from '@shared/rule';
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

export function tryRule(rule: string | RuleDefinition, { expected, ...sample }: Sheet, slot?: string) {
  const given = Object.entries(sample.parameterValues).filter(([, text]) => text !== '');
  return call('rules.test', { rule, ...sample, parameterValues: Object.fromEntries(given), slot });
}

/** Tries the rule after every change, without waiting. */
export function useTrial(rule: string | RuleDefinition, sheet: Sheet): Trial {
  const slot = useId();
  const [answer, setAnswer] = useState<Omit<Trial, 'stale'> & { rule?: typeof rule; sheet?: Sheet }>({});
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
