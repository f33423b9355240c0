import type { Category } from '@shared/rules/rule';
import { pacedEach } from '../../pace';
import { isPlaceholder } from '../../values/missing';
import type { Cleanser } from '../cleanser';
import { missing, valid } from '../logic';
import type { Parameters, ValuesOf } from '../parameters';
import { textCleansers } from './index';

type JudgeText = (text: string) => { tag: string; category: Category; outputs: [string] };

export async function textJudge(cleanser: Cleanser, params: ValuesOf<Parameters>): Promise<JudgeText> {
  const cleanse = await cleanser.prepare(params);
  return (text) => {
    const result = cleanse(text);
    if ('text' in result && result.text === text) return { tag: valid.tag, category: valid.category, outputs: [text] };
    // NA, as it stands, is the code of Namibia. It is never the cleansed form of n.a.
    if (!cleanser.takesWords && isPlaceholder(text))
      return { tag: missing.tag, category: missing.category, outputs: [text] };
    if ('invalid' in result) return { tag: result.invalid, category: 'INVALID', outputs: [text] };
    return { tag: result.changes?.join(',') || 'REFORMATTED', category: 'CLEANSED', outputs: [result.text] };
  };
}

/**
 * Judges a JSON list of texts. `found` is JSON too, and lists those that are not valid as they stand: each one's `text`,
 * its `outcome` as a place in `outcomes`, counted from 1, and its `cleansed` form, if it has one.
 */
export async function judgeBatch(judgeText: JudgeText, texts: string, signal?: AbortSignal) {
  const outcomes: { tag: string; category: Category }[] = [];
  const places = new Map<string, number>();
  const found = { text: [] as string[], outcome: [] as number[], cleansed: [] as (string | null)[] };
  await pacedEach(JSON.parse(texts) as string[], signal, (text) => {
    const { tag, category, outputs } = judgeText(text);
    if (category === 'VALID') return;
    if (!places.has(tag)) places.set(tag, outcomes.push({ tag, category }));
    found.text.push(text);
    found.outcome.push(places.get(tag)!);
    // DuckDB refuses JSON that has half of a surrogate pair.
    found.cleansed.push(category === 'CLEANSED' ? outputs[0].toWellFormed() : null);
  });
  return { outcomes, found: JSON.stringify(found) };
}

/** A thread lasts for one run of one cleanser, so it prepares once. */
let prepared: Promise<JudgeText> | undefined;

export async function judgeOnThread(name: string, params: ValuesOf<Parameters>, texts: string) {
  prepared ??= textJudge(
    textCleansers.find((cleanser) => cleanser.name === name)!,
    params,
  );
  return judgeBatch(await prepared, texts);
}
