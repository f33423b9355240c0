import type { CheckResult, Outcome } from '@shared/checks/analysis';
import type { CheckSpec } from '@shared/checks/check';
import { counted, formatCount } from '@shared/wording';
import { skipped, type RowLogic, type TableResult } from './logic';
import { isFailure } from './row-results';

export type Judged = Omit<
  CheckResult,
  keyof CheckSpec | 'checkId' | 'everyImport' | 'title' | 'fileName' | 'columnIndexes'
>;

export const ofTable = ({ status, message, evidence }: TableResult): Judged => ({
  countRows: null,
  countFailed: null,
  countErrors: null,
  countCleansed: null,
  outcomes: [],
  outputs: [],
  status,
  message,
  passRate: status === 'skipped' ? null : Number(status === 'passed'),
  evidence: evidence ?? null,
});

export const notComputed = (message: string): Judged => ({ ...ofTable(skipped(message)), status: 'error' });

export function ofRows(
  { outcomes: possible, outputs = [], shortfall }: RowLogic,
  counts: number[],
  coverage: number,
): Judged {
  const outcomes = possible.map((outcome, place): Outcome => ({ ...outcome, count: counts[place]! }));
  const total = (test: (outcome: Outcome) => boolean) =>
    outcomes.filter(test).reduce((sum, { count }) => sum + count, 0);
  const countRows = total(({ kind }) => kind !== 'filtered');
  const [countFailed, countErrors] = [total(isFailure), total(({ kind }) => kind === 'error')];
  const countCleansed = total(({ category }) => category === 'CLEANSED');
  const countMissing = total(({ category }) => category === 'MISSING');
  const shareWithout = (count: number) =>
    (countRows > 0 ? (countRows - count) / countRows : 1) * (shortfall?.share ?? 1);
  const sentences = [
    countRows === 0 && 'There are no rows to check.',
    countFailed > 0 &&
      `${formatCount(countFailed)} of ${counted(countRows, 'row')} ${countFailed === 1 ? 'fails' : 'fail'}.`,
    countRows > 0 &&
      countFailed + countErrors === 0 &&
      `${countRows === 1 ? 'The one row passes' : `All ${counted(countRows, 'row')} pass`}.`,
    countRows > 0 && countMissing === countRows && 'In each, a cell is missing.',
    shortfall?.message,
    countCleansed > 0 && `${counted(countCleansed, 'row')} can be cleansed.`,
    countErrors > 0 && `It could not be computed for ${counted(countErrors, 'row')}.`,
  ];
  const unfailed = countErrors > 0 ? 'error' : countRows > 0 ? 'passed' : 'skipped';
  return {
    // Rows that fail are a verdict, whatever the rows that could not be computed would have said.
    status: shareWithout(countFailed) < coverage ? 'failed' : unfailed,
    message: sentences.filter(Boolean).join(' '),
    countRows,
    countFailed,
    countErrors,
    countCleansed,
    passRate: countRows > 0 || shortfall ? shareWithout(countFailed + countErrors) : null,
    outcomes,
    outputs: outputs.map(({ name, replaces }) => ({ name, replaces })),
    evidence: null,
  };
}
