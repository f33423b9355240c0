import type { RuleDefinition, RuleTest } from '@shared/rules/rule';
import { useId } from 'react';
import { useAnswer } from '../../state/answers';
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

export const tryRule = (rule: string | RuleDefinition, { expected, ...sample }: Tried) =>
  call('rules.test', { rule, ...sample });

/** Tries the rule after every change. A new test cancels the earlier one with the same `slot`. */
export function useTrial(rule: string | RuleDefinition, { expected, ...sample }: Tried): Trial {
  const slot = useId();
  const { value, failure, stale } = useAnswer('rules.test', { rule, ...sample, slot }, { concurrency: Infinity });
  return { test: value, failure: failure?.message, stale };
}
