import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { recordJudge, type RecordJudge } from '../../engine/rules/record-judge';
import type { Markers } from '../../engine/rules/record-markers';
import { RuleBook } from '../../engine/rules/rule-book';
import type { Database } from '../../engine/sql/database';
import type { Context } from '../context';

export type { Judgement, RecordJudge } from '../../engine/rules/record-judge';

const mostKept = 100;
const kept = new WeakMap<Database, Map<string, Promise<RecordJudge>>>();

/** The judge of a built-in rule, or of the form of a rule that is published now. Asking again is cheap. */
export async function judgeOf(
  { database, rules, now }: Context,
  ruleName: string,
  params: CheckSpec['params'] = {},
  markers: Markers = [],
): Promise<RecordJudge> {
  const stored = rules.named(ruleName);
  const book = new RuleBook(stored?.published ? [stored.published] : [], rules.disabled());
  const rule = book.find({ rule: ruleName });
  if (!rule) throw new AssayError('not_found', `There is no built-in or published rule named ${ruleName}.`);
  if (!book.isEnabled(rule)) throw new AssayError('conflict', `The rule ${rule.name} is switched off.`);

  const judges = kept.get(database) ?? new Map<string, Promise<RecordJudge>>();
  kept.set(database, judges);
  const key = JSON.stringify([stored?.published ?? rule.name, params, markers]);
  let judge = judges.get(key);
  if (!judge) {
    judges.set(key, (judge = recordJudge(database.interactive(), now, rule, params, markers)));
    judge.catch(() => judges.delete(key));
    if (judges.size > mostKept) judges.delete(judges.keys().next().value!);
  }
  return judge;
}
