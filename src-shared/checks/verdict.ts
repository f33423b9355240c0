import type { CheckResult } from './analysis';
import type { CheckSpec } from './check';
import { isScored } from './scores';
import { counted } from '../wording';

/** What kept data from being checked. */
export type Obstacle =
  | 'unread_source'
  | 'step_misfit'
  | 'unread_lines'
  | 'no_rows'
  | 'could_not_run'
  | 'all_skipped'
  | 'no_checks'
  | 'not_run'
  | 'out_of_date';

/** The one answer to "is this data fit to use?". It is `passed` only if the data was checked, and no error was found. */
export interface Verdict {
  status: 'passed' | 'failed' | 'not_checked';
  /** Plain sentences that hold no value from the data. */
  reason: string;
  /** The first that the reason names. A `not_checked` verdict always has one, and a `failed` one may. */
  obstacle: Obstacle | null;
  /** Failed checks of severity `warning`, which leave the status as it is. */
  countWarnings: number;
  /** Something that the results depend on has changed since the run. */
  outOfDate: boolean;
}

const verdictLabels = { passed: 'Passed', failed: 'Failed', not_checked: 'Not checked' } as const;

export const labelOf = ({ status, countWarnings }: Pick<Verdict, 'status' | 'countWarnings'>): string =>
  status === 'passed' && countWarnings > 0 ? `Passed with ${counted(countWarnings, 'warning')}` : verdictLabels[status];

/** A table that was checked, or that a check looked values up in. */
export interface TableFacts {
  /** Given where there are several. */
  name?: string;
  /** Its datastore did not give it when last asked, so its rows are those of an earlier delivery. */
  hasUnreadSource: boolean;
  /** The sentence of a step that did not fit it, so that the steps stopped short. */
  misfit?: string;
  /** It has no rows, and no check says that it may have none. */
  isEmptied: boolean;
  countUnreadLines: number;
  /** Only some rows of its source were asked for. */
  isPart: boolean;
}

type Result = Pick<CheckResult, 'unscored' | 'severity' | 'status' | 'countRows'>;

const isZero = (limit: unknown) => limit === 0 || limit === '0';

/** A table may be empty where a `rowCount` check of all its rows names 0 as one of its limits. */
export const allowsNoRows = ({ rule, params, filter }: CheckSpec): boolean =>
  rule.toLowerCase() === 'rowcount' && !filter && (isZero(params.min) || isZero(params.max));

const notChecked = (obstacle: Obstacle, reason: string): Verdict => ({
  status: 'not_checked',
  reason,
  obstacle,
  countWarnings: 0,
  outOfDate: false,
});

const wasUnread = (name = 'The table') =>
  `${name} was gone or unreadable when its datastore was last read, so Assay has only its earlier rows.`;

const didNotFit = (step: string, name = 'this delivery') =>
  `The step “${step}” does not fit ${name}, so the steps stopped there.`;

export const unreadSource = notChecked('unread_source', wasUnread());
export const noChecks = notChecked('no_checks', 'There are no checks to run.');
export const notRun = notChecked('not_run', 'The checks have not run on this version.');
export const unreadable = notChecked('not_run', 'The stored results of the run are missing or damaged.');
const onlyFixes = notChecked('no_checks', 'There are only fixes, which cannot fail.');
const allSkipped = notChecked('all_skipped', 'Every check was skipped.');

const were = (count: number) => (count === 1 ? 'was' : 'were');

/** What kept a run from checking everything. */
function obstaclesIn(tables: TableFacts[], countErrors: number): [Obstacle, string][] {
  const found: [Obstacle, string][] = [];
  for (const { name, hasUnreadSource, misfit, countUnreadLines: count, isEmptied } of tables) {
    if (hasUnreadSource) found.push(['unread_source', wasUnread(name)]);
    if (misfit) found.push(['step_misfit', didNotFit(misfit, name)]);
    const lines = `${counted(count, 'line')}${name ? ` of ${name}` : ''}`;
    if (count > 0) found.push(['unread_lines', `${lines} could not be read, and ${were(count)} not checked.`]);
    if (isEmptied) found.push(['no_rows', `${name ?? 'The table'} has no rows.`]);
  }
  if (countErrors > 0) found.push(['could_not_run', `${counted(countErrors, 'check')} could not run.`]);
  return found;
}

/** The verdict on a run of checks over one table or several. */
export function verdictOf(results: Result[], tables: TableFacts[]): Verdict {
  const checks = results.filter((check) => isScored(check) || check.status === 'error');
  const count = (test: (check: Result) => boolean) => checks.filter(test).length;
  const countFailed = count(({ status, severity }) => status === 'failed' && severity === 'error');
  const countWarnings = count(({ status }) => status === 'failed') - countFailed;
  const countPassed = count(({ status, countRows }) => status === 'passed' && countRows !== 0);
  const countErrors = count(({ status }) => status === 'error');
  const countSkipped = checks.length - countFailed - countWarnings - countPassed - countErrors;

  const obstacles = obstaclesIn(tables, countErrors);
  if (obstacles.length === 0 && countSkipped === checks.length)
    return checks.length > 0 ? allSkipped : results.length > 0 ? onlyFixes : noChecks;

  const status = countFailed > 0 ? 'failed' : obstacles.length > 0 ? 'not_checked' : 'passed';
  const share = (part: number) =>
    part < checks.length
      ? `${part} of ${counted(checks.length, 'check')}`
      : part === 1
        ? 'The one check'
        : `All ${counted(part, 'check')}`;
  const sentences = [
    status === 'failed' && `${share(countFailed)} failed.`,
    status === 'passed' && (countPassed > 0 ? `${share(countPassed)} passed.` : 'No check found an error.'),
    ...obstacles.map(([, sentence]) => sentence),
    countWarnings > 0 && `${counted(countWarnings, 'check')} gave a warning.`,
    status === 'passed' && countSkipped > 0 && `${counted(countSkipped, 'check')} ${were(countSkipped)} skipped.`,
    tables.some(({ isPart }) => isPart) && 'Only part of the source was read.',
  ];
  return {
    status,
    reason: sentences.filter(Boolean).join(' '),
    obstacle: obstacles[0]?.[0] ?? null,
    countWarnings,
    outOfDate: false,
  };
}

/** What is left of a verdict after a change, which `change` names in a sentence. A failure stands until the next run. */
export function outdated(verdict: Verdict, change: string): Verdict {
  const stands = verdict.status === 'failed' || verdict.obstacle === 'unread_lines' || verdict.obstacle === 'no_rows';
  const left = stands ? { ...verdict, reason: `${verdict.reason} ${change}` } : notChecked('out_of_date', change);
  return { ...left, outOfDate: true };
}

/** What is left of a verdict once its table cannot be read from its datastore. */
export const withUnreadSource = (verdict: Verdict): Verdict =>
  verdict.obstacle === 'unread_source'
    ? verdict
    : { ...(verdict.status === 'failed' ? outdated(verdict, unreadSource.reason) : unreadSource), outOfDate: true };

/** What is left of a verdict while a step does not fit. */
export function withMisfit(verdict: Verdict, step: string): Verdict {
  if (verdict.reason.includes(didNotFit(step))) return verdict;
  const status = verdict.status === 'failed' ? 'failed' : 'not_checked';
  const reason = status === 'failed' ? `${verdict.reason} ${didNotFit(step)}` : didNotFit(step);
  return { ...verdict, status, reason, obstacle: 'step_misfit', outOfDate: isDue(verdict) };
}

const alarms = new Set<Obstacle | null>(['unread_source', 'step_misfit', 'unread_lines', 'no_rows', 'could_not_run']);

/** Something is wrong with the data or the checks, as opposed to there being nothing to say yet. */
export const isAlarming = ({ status, obstacle }: Verdict): boolean => status === 'failed' || alarms.has(obstacle);

/** Running the checks would say something new. */
export const isDue = ({ outOfDate, obstacle }: Verdict): boolean => outOfDate || obstacle === 'not_run';

export type Tone = 'good' | 'fair' | 'poor' | 'none';

/** The colour that it is shown in: green, amber, red or grey. */
export function toneOf(verdict: Verdict): Tone {
  if (isAlarming(verdict)) return 'poor';
  if (verdict.status === 'passed') return verdict.countWarnings > 0 ? 'fair' : 'good';
  return verdict.obstacle === 'no_checks' ? 'none' : 'fair';
}

/** 0 is done, 1 that a check of severity `error` failed, and 2 that the data could not be checked. */
export const exitStatusOf = ({ status }: Pick<Verdict, 'status'>): 0 | 1 | 2 =>
  (({ passed: 0, failed: 1, not_checked: 2 }) as const)[status];
