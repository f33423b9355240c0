import type { ColumnType, Question, Reading } from '@shared/columns/profile';
import { isNamedAsKey } from '../facts/names';
import { isMissingInText } from '../values/missing';
import { digitsOfDouble } from '../values/number';
import { isNumeric } from '../values/value';
import type { Evidence, Proposer } from './evidence';
import { proposeBoolean } from './propose-boolean';
import { proposeDate } from './propose-date';
import { isStandard, proposeNumber } from './propose-number';
import { cellsIn, type Shape } from './shapes';
import { areOdd } from './votes';

const proposers: [ColumnType[], Proposer][] = [
  [['date', 'datetime'], proposeDate],
  [['integer', 'number'], proposeNumber],
  [['boolean'], proposeBoolean],
];

const markersOf = (shapes: Shape[]) => [...new Set(shapes.flatMap(({ marker }) => (marker ? [marker] : [])))].sort();

/** The file could have stored these cells as numbers, and chose text. It had no such choice for $5 or 1,5. */
const isStoredAsText = ({ stored, shapes, filled }: Evidence) =>
  stored !== undefined &&
  stored.texts > 0 &&
  areOdd(stored.numbers, filled) &&
  cellsIn(shapes.filter(isStandard)) > filled / 2;

function askAboutText(evidence: Evidence, type: 'integer' | 'number'): Question | null {
  const { example } = evidence.shapes.find(isStandard)!;
  if (isNamedAsKey(evidence) || example.length > digitsOfDouble) return null;
  return {
    message: `Values such as ${example} look like numbers, but the file stores them as text. They were read as text.`,
    choices: [
      { label: 'Text', settings: { type: 'string' }, assumed: true },
      { label: 'Numbers', settings: { type }, assumed: false },
    ],
  };
}

/** `marked` are the shapes of blank cells and possible markers. */
export async function typedReading(
  evidence: Evidence,
  marked: Shape[],
): Promise<{ reading: Reading; question: Question | null } | null> {
  const { type } = evidence.settings;
  for (const [types, propose] of proposers) {
    const proposal = (type ? types.includes(type) : evidence.filled > 0) ? await propose(evidence) : null;
    if (!proposal) continue;
    if (!type && isNumeric(proposal.type) && isStoredAsText(evidence))
      return { reading: textReading(evidence, marked), question: askAboutText(evidence, proposal.type) };
    const { question = null, ...reading } = proposal;
    const plain = reading.plain && marked.length === 0 && cellsIn(evidence.shapes) === evidence.filled;
    return { reading: { ...reading, plain, markers: markersOf(marked) }, question };
  }
  return null;
}

export function textReading({ shapes, filled, settings }: Evidence, marked: Shape[]): Reading {
  const amongCodes =
    cellsIn(shapes.filter(({ pattern }) => /^A{2,5}$/.test(pattern))) > filled / 2 &&
    shapes.some(({ pattern }) => pattern === 'AA');
  const missing = marked.filter(({ marker }) => !marker || isMissingInText(marker, amongCodes));
  const empty = filled === 0 && missing.length === marked.length && !settings.type;
  return { type: empty ? 'empty' : 'string', markers: markersOf(missing), plain: missing.length === 0 };
}
