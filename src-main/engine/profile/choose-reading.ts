import type { ColumnType, Question, Reading } from '@shared/profile';
import { isMissingInText } from '../values/missing';
import type { Evidence, Proposer } from './evidence';
import { proposeBoolean } from './propose-boolean';
import { proposeDate } from './propose-date';
import { proposeNumber } from './propose-number';
import { cellsIn, type Shape } from './shapes';

const proposers: [ColumnType[], Proposer][] = [
  [['date', 'datetime'], proposeDate],
  [['integer', 'number'], proposeNumber],
  [['boolean'], proposeBoolean],
];

const markersOf = (shapes: Shape[]) => [...new Set(shapes.flatMap(({ marker }) => (marker ? [marker] : [])))].sort();

/** `marked` are the shapes of blank cells and possible markers. */
export async function typedReading(
  evidence: Evidence,
  marked: Shape[],
): Promise<{ reading: Reading; question: Question | null } | null> {
  const { type } = evidence.settings;
  for (const [types, propose] of proposers) {
    const proposal = (type ? types.includes(type) : evidence.filled > 0) ? await propose(evidence) : null;
    if (!proposal) continue;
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
