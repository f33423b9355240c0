import { mapArgs, tree, type Tree } from './expression-tree';

const names = (list: string) => new Set(list.split(' '));
const makeTimes = names(
  'now today current_date current_timestamp last_day make_date date_trunc strptime try_strptime ' +
    'to_years to_months to_weeks to_days to_hours to_minutes to_seconds',
);
const takeTimes = names(
  'year quarter month week day isodow dayofweek hour minute second last_day ' +
    'date_diff datediff date_sub date_part date_trunc strftime',
);
/** What gives a value of the same kind as its arguments. */
const keepKind = names('+ - coalesce nullif if case try greatest least min max median');
const compare = names('comparison between in');

/** Midnight with no offset is no more than its date, and `%` makes it a format. */
const hasTimeOfDay = /^\s*\d{4}[-/]\d\d?[-/]\d\d?[T ](?![0:.]+$)\d\d?:\d\d[^%]*$/;
const isTimestamp = (type = '') => /^(DATETIME|TIMESTAMP(_\w+)?)$/.test(type);

/** Whether a node gives a date, a time or a length of time. `isTimeName` says so of a name. */
function givesTime(node: Tree, isTimeName: (name: string) => boolean): boolean {
  if (node.reference !== undefined) return isTimeName(node.reference);
  if (node.type) return /^(DATE|TIME|INTERVAL)/.test(node.type);
  return makeTimes.has(node.name) || (keepKind.has(node.name) && node.args.some((arg) => givesTime(arg, isTimeName)));
}

/**
 * Makes text that stands for a time the moment that it names, in UTC as the columns are. Left to itself, DuckDB drops
 * the offset of `'2024-03-05T12:00:00+02:00'`, and beside a date the time of day too.
 */
export function withTimesInUtc(node: Tree, isTimeName: (name: string) => boolean, isTime = false): Tree {
  if (node.literal)
    return isTime && hasTimeOfDay.test(node.literal.text) ? tree`${node}::TIMESTAMPTZ::TIMESTAMP` : node;
  const alike = keepKind.has(node.name) || compare.has(node.name);
  const argsAreTimes =
    takeTimes.has(node.name) ||
    node.type === 'DATE' ||
    (isTime && keepKind.has(node.name)) ||
    (alike && node.args.some((arg) => givesTime(arg, isTimeName)));
  return mapArgs(node, (arg) => {
    const inUtc = withTimesInUtc(arg, isTimeName, argsAreTimes);
    if (!isTimestamp(node.type) || givesTime(arg, isTimeName)) return inUtc;
    return node.name === 'try_cast' ? tree`TRY_CAST(${inUtc} AS TIMESTAMPTZ)` : tree`${inUtc}::TIMESTAMPTZ`;
  });
}
