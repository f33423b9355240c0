import { LRUCache } from 'lru-cache';
import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { recordJudge, type RecordJudge } from '../../engine/rules/record-judge';
import type { Markers } from '../../engine/rules/record-markers';
import { RuleBook } from '../../engine/rules/rule-book';
import type { Database } from '../../engine/sql/database';
import type { Context } from '../context';

export type { RecordJudge } from '../../engine/rules/record-judge';

const newCache = () =>
  new LRUCache<string, RecordJudge, () => Promise<RecordJudge>>({
    max: 100,
    // A judge that is evicted while it compiles still serves those who wait for it.
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: compile }) => compile(),
  });
const caches = new WeakMap<Database, ReturnType<typeof newCache>>();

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

  const key = JSON.stringify([stored?.published ?? rule.name, params, markers]);
  const compile = () => recordJudge(database.interactive(), now, rule, params, markers);
  return caches.getOrInsertComputed(database, newCache).forceFetch(key, { context: compile });
}
