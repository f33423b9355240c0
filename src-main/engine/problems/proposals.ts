import type { Finding, ProblemKind, Suspect } from '@shared/problems/problems';
import type { Step } from '@shared/steps/step';
import type { SampledColumn } from '../facts/sample';
import { formatOf } from '../inference/formats';
import type { Propose } from '../inference/proposal';

interface FindingFacts {
  kind: ProblemKind;
  title: string;
  column: SampledColumn;
  key?: SampledColumn;
  /** The commonest of its texts. */
  example: string;
  /** The suspect texts of the column, in any of its findings. */
  suspects: ReadonlyMap<string, unknown>;
}

/** A check that would catch the like of a finding in the next delivery. */
export const checkFor: Propose<[FindingFacts]> = ({ kind, title: reason, column, key, example, suspects }) => {
  const { type, texts, numbers, countMismatched } = column;
  if (kind === 'blank') return { rule: 'notNull', reason };
  if (kind === 'repeat') return { rule: 'unique', reason };
  if (key) return { rule: 'determinedBy', params: { field_name: key.name }, reason };
  const isSentinel = kind === 'placeholder' && countMismatched === 0 && numbers.length > 0 && /\d/.test(example);
  if (kind === 'outlier' || isSentinel) {
    const usual = numbers.filter((number, row) => !Number.isNaN(number) && !suspects.has(texts[row]!));
    const [min, max] = [Math.min(...usual), Math.max(...usual)];
    const limit = (value: number) => Number(value.toPrecision(3));
    const params = { min: limit(min < 0 ? 2 * min - max : 0), max: limit(2 * max - min) };
    return column.role !== 'time' && { rule: 'between', params, reason };
  }
  if (type !== 'string') return countMismatched > 0 && { rule: 'isType', params: { type }, reason };
  const list = [...new Set(texts)].filter((text) => text !== null && !suspects.has(text));
  if (list.length <= 50 && list.length + suspects.size >= column.countDistinct && !column.personalData)
    return { rule: 'expectedValues', params: { list: list.sort() }, reason };
  const format = kind === 'format' && formatOf(column);
  if (format) return { rule: 'matchesPattern', params: { pattern: format.pattern }, reason };
  return kind === 'spaces' && { rule: 'cleanse_text', reason };
};

/** The step that puts some of a finding's suggestions in place, here and in any later delivery. */
export function stepFor({ column, keyIndex }: Finding, suspects: Suspect[], columns: string[]): Step {
  const values = Object.fromEntries(suspects.map(({ text, suggestion }) => [text, suggestion!]));
  if (keyIndex === null) return { step: 'replace', column, values };
  const where = ({ key = '' }: Suspect) => ({ [columns[keyIndex]!]: key });
  const edits = suspects.map((suspect) => ({ where: where(suspect), from: suspect.text, to: suspect.suggestion! }));
  return { step: 'edit', column, edits };
}
