import { contentsOf } from '@shared/compare/comparison';
import type { Analysis } from '@shared/checks/analysis';
import { severityWeights } from '@shared/checks/check';
import type { Profile, Variable } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import { counted, quoted, shorten } from '@shared/wording';
import { foundIn, type Found } from '../checks/results';
import { typeTraits } from '../columns/column-types';

/** A sentence in three parts: `subject`, which links to the rows, "in" the column if there is one, and `predicate`. */
export interface Problem {
  kind: 'mismatched' | 'missing' | 'repeated' | 'infinite' | 'duplicate';
  subject: string;
  column?: { index: number; name: string };
  predicate: string;
  /** Of the rows, where the count is one of rows. */
  share: number | null;
  filter: RowFilter;
  weight: number;
}

const is = (count: number) => (count === 1 ? 'is' : 'are');

function problemsOfColumn(variable: Variable, index: number, rows: number): Problem[] {
  const { countMismatched, countMissing, countInfinite, businessImpact } = variable;
  const problem = (kind: Exclude<Problem['kind'], 'duplicate'>, count: number, predicate: string): Problem[] => {
    if (count === 0) return [];
    const values = kind === 'repeated';
    return [
      {
        kind,
        subject: counted(count, values ? 'value' : 'cell'),
        column: { index, name: shorten(variable.name, 60) },
        predicate,
        share: values ? null : count / rows,
        filter: { kind, column: index },
        weight: count * businessImpact,
      },
    ];
  };

  const kindOfValue = countMismatched === 1 ? typeTraits[variable.type].noun : contentsOf[variable.type];
  const [commonest] = variable.topMismatched;
  const others = countMismatched > (commonest?.count ?? 0) ? ' and others' : '';
  const instance = commonest ? `: ${quoted(commonest.value)}${others}` : '';
  const repeated = variable.shouldBeUnique ? variable.countDistinct - variable.countUnique : 0;
  return [
    problem('mismatched', countMismatched, `${is(countMismatched)} not ${kindOfValue}${instance}`),
    problem('repeated', repeated, `${is(repeated)} repeated, though each should be unique`),
    problem('infinite', countInfinite, `${is(countInfinite)} infinite`),
    problem(
      'missing',
      variable.allowNull ? 0 : countMissing,
      `${is(countMissing)} missing${countMissing === rows ? ', which is all of them' : ''}`,
    ),
  ].flat();
}

/** The checks that did not pass, with those that cost the score most first. */
export function failuresOf(analysis: Analysis | undefined): Found[] {
  const cost = ({ result }: Found) => severityWeights[result.severity] * (1 - (result.passRate ?? 1));
  return foundIn(analysis)
    .filter(({ result }) => result.status === 'failed' || result.status === 'error')
    .sort((a, b) => cost(b) - cost(a));
}

/** Wrong values come before absent ones, which are often meant. Then more cells and higher impact come first. */
export function problemsOf({ variables, countRows, countDuplicateRows }: Profile): Problem[] {
  const problems = variables.flatMap((variable, index) => problemsOfColumn(variable, index, countRows));
  if (countDuplicateRows > 0) {
    problems.push({
      kind: 'duplicate',
      subject: counted(countDuplicateRows, 'row'),
      predicate: `${countDuplicateRows === 1 ? 'repeats' : 'repeat'} an earlier row exactly`,
      share: countDuplicateRows / countRows,
      filter: { kind: 'duplicateRows' },
      weight: countDuplicateRows * Math.max(...variables.map(({ businessImpact }) => businessImpact)),
    });
  }
  const absent = ({ kind }: Problem) => Number(kind === 'missing');
  return problems.sort((a, b) => absent(a) - absent(b) || b.weight - a.weight);
}
