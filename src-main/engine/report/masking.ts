import type { CheckResult } from '@shared/checks/analysis';
import type { ImportNote } from '@shared/import/import';
import type { Finding } from '@shared/problems/problems';
import type { Variable } from '@shared/columns/profile';
import { counted, formatCount } from '@shared/wording';
import { isPersonalByName, personalColumnsOf } from '../facts/personal';
import { paced } from '../pace';
import { replacePersonal } from '../personal/values';
import type { Session } from '../sql/session';
import type { Table } from '../sql/table';
import { cellMask, cut, mask, phraseMask, shapeOf, usualShapes, type CellMask } from './cell-mask';
import { knownValuesIn } from './known-values';
import { shown, type ReportContents } from './contents';

const noStatistics = {
  ...{ min: null, max: null, sum: null, mean: null, stdDev: null, median: null, q1: null, q3: null },
  ...{ histogram: null, rareValues: [] },
};

function maskColumn(variable: Variable, index: number, maskCell: CellMask): Variable {
  const { personalData, type, min, max, topValues, topMismatched } = variable;
  const unquoted = {
    ...variable,
    question: null,
    patterns: variable.patterns.map((pattern) => ({ ...pattern, example: mask })),
  };
  if (personalData) return { ...unquoted, ...noStatistics, topValues: [], topMismatched: [] };
  const isMasked = (value: unknown, count?: number) => maskCell(index, String(value), count) !== String(value);
  const masked = ({ value, count }: { value: unknown; count: number }) => ({
    value: maskCell(index, String(value), count),
    count,
  });
  // One phone number among quantities can be read from their mean, or from the edges of their histogram.
  const hidesStatistics = type === 'string' || [min, max].some((end) => isMasked(end ?? ''));
  return {
    ...unquoted,
    ...(hidesStatistics && noStatistics),
    topValues:
      type === 'string' ? topValues.map(masked) : topValues.filter(({ value, count }) => !isMasked(value, count)),
    topMismatched: topMismatched.map(masked),
  };
}

/** Masks the cells that a sentence quotes. One that was cut short can no longer be told by its shape. */
const maskQuotes = (sentence: string, columns: number[], maskCell: CellMask) =>
  cut(sentence).replace(/(?<=“)[^”]*|(?<=(?:^|\s)')[^']*(?=')/g, (quoted) =>
    quoted.endsWith('…') ? mask : [-1, ...columns].reduce((text, column) => maskCell(column, text), quoted),
  );

/** A reason may quote the cell or its key, so it is left out if either is personal. */
function maskFinding(finding: Finding, variables: Variable[], maskCell: CellMask): Finding {
  const { columnIndex, keyIndex } = finding;
  const { personalData, min } = variables[columnIndex]!;
  // An outlier's reason quotes percentiles, so it is left out where the column's statistics are.
  if (personalData || (finding.kind === 'outlier' && min === null)) return { ...finding, suspects: [] };
  const suspects = finding.suspects.map(({ key = '', ...suspect }) => {
    const text = maskCell(columnIndex, suspect.text, suspect.count);
    const suggestion = suspect.suggestion && maskCell(columnIndex, suspect.suggestion, Infinity);
    const hidesKey = keyIndex !== null && (variables[keyIndex]!.personalData || maskCell(keyIndex, key) !== key);
    const hidesText = text !== suspect.text || suggestion !== suspect.suggestion;
    const reason =
      hidesText || hidesKey
        ? 'The reason is left out, since it quotes personal data.'
        : maskQuotes(suspect.reason, [], maskCell);
    if (!hidesText || !suggestion) return { ...suspect, text, suggestion, reason };
    // A typo and its correction each give the other away.
    return { ...suspect, text: mask, suggestion: mask, reason };
  });
  return { ...finding, suspects };
}

/** Titles quote parameters, and messages quote cells, so both are made again from names and counts. */
function maskCheck(check: CheckResult, variables: Variable[], maskCell: CellMask): CheckResult {
  const personal = variables.filter(({ personalData }) => personalData);
  const { rule, columns, params, name, filter, join, title, countRows, countFailed, countErrors } = check;
  const written = JSON.stringify([columns, params, filter, name]).toLowerCase();
  const touches =
    check.columnIndexes.some((index) => variables[index]?.personalData) ||
    personal.some((variable) => written.includes(JSON.stringify(variable.name).slice(1, -1).toLowerCase()));
  // An error may quote a cell of the other dataset, whose columns are not known here.
  if (!touches && !((join || 'dataset' in params) && countErrors))
    return {
      ...check,
      title: maskQuotes(title, [], maskCell),
      message: maskQuotes(check.message, check.columnIndexes, maskCell),
    };
  const bare = name === undefined && Object.keys(params).length === 0;
  const sentences = [
    countRows === null
      ? 'Its details are left out, since it reads personal data.'
      : `${formatCount(countFailed ?? 0)} of ${counted(countRows, 'row')} ${countFailed === 1 ? 'fails' : 'fail'}.`,
    countErrors ? `It could not be computed for ${counted(countErrors, 'row')}.` : '',
  ];
  return {
    ...check,
    title: bare
      ? title
      : `${columns.join(', ')}${columns.length > 0 ? ': ' : ''}${rule.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()} ${mask}`,
    message: sentences.join(' ').trim(),
  };
}

/** A line of the file holds every column, so none is quoted if any column is personal, or any part of the line. */
function maskNote(note: ImportNote, variables: Variable[], maskCell: CellMask): ImportNote {
  const { kind, choices, columnIndex = -1 } = note;
  const anyPersonal = variables.some(({ personalData }) => personalData);
  const column = variables[columnIndex];
  let message = maskQuotes(note.message, [columnIndex], maskCell);
  if (column?.personalData) message = `${column.name}: its values can be read in two ways.`;
  else if (choices?.[0]) message = `The file may not be in ${choices[0].encoding}, the encoding that it was read in.`;
  else if (kind === 'json_wrapper') message = 'Only the list of records was read.';
  const isPersonal = (text: string) => [text, ...text.split(/[,;|\t]/)].some((part) => maskCell(-1, part) !== part);
  const lines = note.lines
    ?.slice(0, shown.examples)
    .map(({ line, text }) => ({ line, text: anyPersonal || isPersonal(text) ? mask : text }));
  return { ...note, message, lines, choices: undefined };
}

/** Whether the names of the columns are a row of data: one is a personal value, or is shaped as those below it are. */
const isDataRow = (variables: Variable[]) =>
  variables.some((variable) => {
    const { name, type, semanticType, personalData } = variable;
    if (isPersonalByName(name, type) && !name.includes('@')) return false;
    if (replacePersonal(cut(name), mask) !== cut(name)) return true;
    return personalData && semanticType !== null && /[ \d]/.test(name) && usualShapes(variable).includes(shapeOf(name));
  });

/** Every text in a value, at any depth, put through `change`. A `pattern` holds no value, but can look like one. */
function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapTexts(item, change)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value) as [string, unknown][];
  return Object.fromEntries(
    entries.map(([key, item]) => [key, key === 'pattern' ? item : mapTexts(item, change)]),
  ) as Value;
}

/** The texts of a report that come from columns which are not personal, or from the user. */
function quotedTexts({ profile, findings, analysis }: ReportContents): string[] {
  const open = profile.variables.slice(0, shown.columns).filter(({ personalData }) => !personalData);
  return [
    ...open.flatMap(({ topValues, topMismatched }) =>
      [...topValues, ...topMismatched].map(({ value }) => String(value)),
    ),
    ...findings.flatMap(({ suspects }) =>
      suspects.flatMap(({ text, key = '', suggestion }) => [text, key, suggestion ?? '']),
    ),
    ...(analysis?.checks.flatMap(({ title, message }) => [title, message]) ?? []),
  ].map(cut);
}

/**
 * Takes personal data out before anything is written, so that no part of a report can show it. Columns go by their
 * meaning or name, and other values by what they are. Last, every text of every field is masked by shape, so a new
 * field or section is covered too.
 */
export async function withoutPersonalData(
  session: Session,
  table: Table,
  given: ReportContents,
  alsoMask: number[],
): Promise<ReportContents> {
  const isPersonal = personalColumnsOf(given.profile);
  const marked = given.profile.variables.map((variable, index) => ({
    ...variable,
    personalData: isPersonal[index]! || alsoMask.includes(index),
  }));
  const contents = {
    ...given,
    profile: { ...given.profile, variables: marked },
    findings: given.findings.map((finding) => ({ ...finding, suspects: finding.suspects.slice(0, shown.examples) })),
  };
  const personal = marked.flatMap(({ personalData }, index) => (personalData ? index : []));
  const names = isDataRow(marked)
    ? marked.map(({ name }) => name).filter((name) => !/^(\p{Ll}+|.{0,2})$/u.test(name))
    : [];
  const known = await knownValuesIn(session, table, personal, quotedTexts(contents));
  const maskCell = cellMask(contents.profile, known);
  const withoutNames = phraseMask(names);
  const maskedByShape = <Value>(value: Value) =>
    mapTexts(value, (text) => replacePersonal(withoutNames(cut(text)), mask));

  const { profile, findings, analysis, ...heading } = contents;
  const { variables, import: reading, ...totals } = profile;
  const columns = await paced(variables.entries(), session.signal, ([index, variable]) => {
    const column = maskedByShape(maskColumn(variable, index, maskCell));
    return names.length > 0 ? { ...column, name: `column_${index + 1}` } : column;
  });
  const withoutKnown = phraseMask(known.filter((phrase) => !marked.some(({ name }) => name === phrase)));
  const checks = await paced(analysis?.checks ?? [], session.signal, (check) => {
    const { title, ...rest } = maskedByShape(maskCheck(check, marked, maskCell));
    return { ...rest, title: withoutKnown(title) };
  });
  return {
    ...maskedByShape(heading),
    masked: true,
    profile: {
      ...maskedByShape(totals),
      variables: columns,
      import: maskedByShape({ ...reading, notes: reading.notes.map((note) => maskNote(note, marked, maskCell)) }),
    },
    findings: await paced(findings, session.signal, (finding) =>
      maskedByShape(maskFinding(finding, columns, maskCell)),
    ),
    analysis: analysis && { ...maskedByShape({ ...analysis, checks: [] }), checks },
  };
}
