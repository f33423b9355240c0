import type { CheckResult } from '@shared/analysis';
import type { ImportNote } from '@shared/import';
import type { Finding } from '@shared/problems';
import type { Variable } from '@shared/profile';
import { counted, formatCount } from '@shared/wording';
import type { Subject } from './subject';

export const mask = '•••••';

function maskColumn(variable: Variable): Variable {
  return {
    ...variable,
    ...{ min: null, max: null, sum: null, mean: null, stdDev: null, median: null, q1: null, q3: null },
    question: null,
    histogram: null,
    rareValues: [],
    topValues: [],
    topMismatched: [],
    patterns: variable.patterns.map((pattern) => ({ ...pattern, example: mask })),
  };
}

/** A reason may quote the column or its key, so it goes if either is personal. */
function maskFinding(finding: Finding, isPersonal: (index: number | null) => boolean): Finding {
  if (isPersonal(finding.columnIndex)) return { ...finding, suspects: [] };
  if (!isPersonal(finding.keyIndex)) return finding;
  const reason = 'The reason is left out, since it quotes personal data.';
  return { ...finding, suspects: finding.suspects.map((suspect) => ({ ...suspect, key: mask, reason })) };
}

/** Titles quote parameters, and messages quote cells, so both are made again from names and counts. */
function maskCheck(check: CheckResult, personal: Variable[], isPersonal: (index: number) => boolean): CheckResult {
  const { rule, columns, params, name, filter, join, title, countRows, countFailed, countErrors } = check;
  const written = JSON.stringify([columns, params, filter, name]).toLowerCase();
  const touches =
    check.columnIndexes.some(isPersonal) ||
    personal.some((variable) => written.includes(JSON.stringify(variable.name).slice(1, -1).toLowerCase()));
  // An error may quote a cell of the other dataset, whose columns are not known here.
  if (!touches && !((join || 'dataset' in params) && countErrors)) return check;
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

/** A line of the file holds every column, so none is quoted. */
function maskNote(note: ImportNote, variables: Variable[]): ImportNote {
  const column = variables[note.columnIndex ?? -1];
  if (column?.personalData) return { ...note, message: `${column.name}: its values can be read in two ways.` };
  if (note.kind === 'json_wrapper') return { ...note, message: 'Only the list of records was read.' };
  return { ...note, lines: note.lines?.map(({ line }) => ({ line, text: mask })) };
}

/** Takes the values of personal columns out before anything is written, so that no part of the report can show them. */
export function withoutPersonalData(subject: Subject, alsoMask: number[]): Subject {
  const { findings, analysis } = subject;
  const variables = subject.profile.variables.map((variable, index) =>
    alsoMask.includes(index) ? { ...variable, personalData: true } : variable,
  );
  const profile = { ...subject.profile, variables };
  const personal = profile.variables.filter(({ personalData }) => personalData);
  const isPersonal = (index: number | null) => profile.variables[index ?? -1]?.personalData ?? false;
  const { notes } = profile.import;
  return {
    ...subject,
    masked: true,
    profile: {
      ...profile,
      variables: profile.variables.map((variable) => (variable.personalData ? maskColumn(variable) : variable)),
      import: {
        ...profile.import,
        notes: personal.length > 0 ? notes.map((note) => maskNote(note, profile.variables)) : notes,
      },
    },
    findings: findings.map((finding) => maskFinding(finding, isPersonal)),
    analysis: analysis && {
      ...analysis,
      checks: analysis.checks.map((check) => maskCheck(check, personal, isPersonal)),
    },
  };
}
