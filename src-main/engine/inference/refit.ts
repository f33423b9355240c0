import type { CheckSpec } from '@shared/checks/check';
import { sampleColumns } from '../facts/sample';
import { commonValues, expectedValues, knownValues } from './categories';
import { digits, format, usualFormat } from './formats';
import type { DatasetFacts, Proposal, Proposer } from './proposal';

/** Those that could give a check's pattern or list of values. A step that rewrites dates leaves their range as it was. */
function proposersFor({ rule, coverage }: CheckSpec): Proposer[] {
  if (rule === 'matchesPattern') return [format, digits, usualFormat];
  if (rule !== 'expectedValues') return [];
  return coverage < 1 ? [knownValues, commonValues, expectedValues] : [expectedValues];
}

/** Whether a check is of how values are written. */
export const judgesFormat = (spec: CheckSpec): boolean => proposersFor(spec).length > 0;

/** For each such check, the pattern or list that its column suggests now, if any. */
export async function proposeAgain(given: Omit<DatasetFacts, 'columns'>, specs: CheckSpec[]) {
  const sampled = await sampleColumns(given, { only: specs.flatMap(({ columns }) => columns) });
  return Array.fromAsync(specs, async (spec): Promise<Proposal | undefined> => {
    const facts = { ...given, columns: sampled.filter(({ name }) => name === spec.columns[0]) };
    const proposals = await Array.fromAsync(proposersFor(spec), (proposer) => proposer(facts));
    return proposals.flat()[0];
  });
}
