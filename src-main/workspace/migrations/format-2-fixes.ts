import { randomUUID } from 'node:crypto';
import { expecting } from '@shared/log';
import type { Migrating, Part } from './part';

type Settings = Map<string, { decimalMark?: string }>;
interface Version {
  id: string;
  number: number;
  createdAt: string;
  label: string;
  madeFrom: string | null;
  parent?: Version;
  columnSettings: string;
  profileId: string;
  countRows: number;
}
interface Check {
  id: string;
  status: string;
  createdAt: string;
  updatedAt: string;
  fix?: { version: number };
  spec: { rule: string; columns: string[]; params: { fixes?: unknown }; filter?: string; join?: object };
}
interface Profile {
  variables: { name: string; patterns: { pattern: string }[] }[];
}
/** A step to be. Steps are ordered by `at`, a version's number. `made` is the version that is exactly its result. */
interface Found {
  at: number;
  step: { step: string };
  sentence: string;
  enabled: boolean;
  made?: Version;
}

const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
/** A version, the one that it was made from, and so on back to the import. */
const lineOf = (version?: Version): Version[] => (version ? [version, ...lineOf(version.parent)] : []);
const isCleansing = ({ label }: Version) => label.startsWith('Cleansed ');
const settingsOf = ({ columnSettings }: Version): Settings => new Map(JSON.parse(columnSettings) as []);
/** A damaged profile spoils only its own version, and must not keep the workspace shut. */
const profileOf = ({ results }: Migrating, { profileId }: Version) =>
  results.get<Profile>(profileId).catch(expecting('workspace_damaged'));

/** The `replace` or `edit` step that does what a check of `cleanse_cells` does, if one can. */
export function stepOfFixes({ rule, columns, params: { fixes }, filter, join }: Check['spec']) {
  const isRow = (fix: unknown) => Array.isArray(fix) && fix.length === columns.length + 1;
  if (rule.toLowerCase() !== 'cleanse_cells' || filter || join || !Array.isArray(fixes) || !fixes.every(isRow)) return;
  const rows = (fixes as (string | number | null)[][]).map((fix) => fix.map((text) => String(text ?? '')));
  const [column, ...key] = columns;
  const countSubjects = new Set(rows.map((row) => JSON.stringify(row.slice(0, -1)))).size;
  if (column === undefined || rows.length === 0 || countSubjects < rows.length) return;
  if (key.length === 0) {
    const step = { step: 'replace' as const, column, values: Object.fromEntries(rows as [string, string][]) };
    return { step, sentence: `Replace ${counted(rows.length, 'value')} in ${column}` };
  }
  const edits = rows.map(([from, ...rest]) => ({
    where: Object.fromEntries(key.map((name, place) => [name, rest[place]!])),
    from: from!,
    to: rest.at(-1)!,
  }));
  const sentence = `Make ${counted(rows.length, 'edit')} to ${column}, by ${key.join(', ')}`;
  return { step: { step: 'edit' as const, column, edits }, sentence };
}

function cleanseStep({ rule, columns, params, filter, join }: Check['spec']) {
  const words = rule
    .replace('cleanse_', '')
    .replaceAll('_', ' ')
    .replace(/\b(usa|zip|ssn|iban|url)\b/g, (word) => word.toUpperCase());
  const sentence = `Cleanse ${filter?.trim() ? 'some rows of ' : ''}${columns.join(', ')} with ${rule.startsWith('cleanse_') ? `the ${words} rule` : rule}`;
  return { step: { step: 'cleanse', rule, columns, params, filter, join }, sentence };
}

/** The label of an exact removal names its columns with commas between, so it is clear only if no name has one. */
async function removalIn(workspace: Migrating, made: Version): Promise<Found[]> {
  const [label, by] = /^Removed [\d,]+ duplicate rows?(?: by (.*))?$/s.exec(made.label) ?? [];
  if (!label) return [];
  const names = (await profileOf(workspace, made))?.variables.map(({ name }) => name);
  if (by !== undefined && (!names || names.some((name) => name.includes(', ') && by.includes(name)))) return [];
  const step = { step: 'deduplicate', columns: by?.split(', ') };
  return [{ at: made.number, step, sentence: `Remove duplicate rows${by ? ` by ${by}` : ''}`, enabled: true, made }];
}

/** Cleansing numbers wrote its decimal point among the user's settings, and every later import was read with it. */
async function withoutSettledPoints(workspace: Migrating, version: Version, settled: Settings): Promise<Settings> {
  const settings = settingsOf(version);
  for (const [name, { decimalMark: before }] of settled) {
    if (settings.get(name)?.decimalMark !== '.') continue;
    const profile = await profileOf(workspace, version);
    const patterns = profile?.variables.find((variable) => variable.name === name)?.patterns;
    const decimalMark = patterns?.some(({ pattern }) => pattern.includes(',')) ? before : undefined;
    settings.set(name, { ...settings.get(name), decimalMark });
  }
  return settings;
}

/** Adds a dataset's steps, and returns the versions that no step is known to have made. `line` is the version in use's. */
async function addSteps(workspace: Migrating, datasetId: string, versions: Version[], line: Version[]) {
  const { all, run, results } = workspace;
  const cleansings = versions.filter(
    (each) => isCleansing(each) && (line.includes(each) || each.number < line.at(-1)!.number),
  );

  // A removal of duplicates was for one delivery, and no recipe repeated it.
  const found = (await Array.fromAsync(line, (version) => removalIn(workspace, version))).flat();
  const checks = all<{ record: string }>('SELECT record FROM checks WHERE datasetId = ? ORDER BY sequence', datasetId);
  for (const { record } of checks) {
    const { id, spec, fix, status, createdAt, updatedAt } = JSON.parse(record) as Check;
    const enabled = status === 'active';
    const appliedAt = cleansings.find((version) => version.createdAt >= updatedAt)?.number;
    if (spec.rule.toLowerCase() === 'cleanse_cells') {
      // If its version was deleted, a later one may have that number.
      const own = versions.find((each) => each.number === fix?.version && each.createdAt <= createdAt);
      const at = own?.number ?? (fix ? fix.version - 0.5 : (appliedAt ?? Number.MAX_SAFE_INTEGER));
      // The user who archived a fix and kept its cells must not lose them to a step that is off.
      const made = own && (enabled || !line.includes(own)) ? own : undefined;
      found.push({ at, ...(stepOfFixes(spec) ?? cleanseStep(spec)), enabled, made });
      run('DELETE FROM checks WHERE id = ?', id);
    } else if (enabled && appliedAt) {
      const query = `SELECT json_array_length(rule, '$.published.outputs') AS outputs FROM rules WHERE name = ?`;
      const [written] = all<{ outputs: number | null }>(query, spec.rule);
      if (written ? written.outputs : /^cleanse_/i.test(spec.rule))
        found.push({ at: appliedAt, ...cleanseStep(spec), enabled });
    }
  }

  const standing = versions.filter((version) => !found.some(({ made }) => made === version));
  for (const [place, { at, step, sentence, enabled, made }] of found.sort((a, b) => a.at - b.at).entries()) {
    const id = step.step === 'cleanse' ? randomUUID() : await results.put(step);
    // A cleansing also ran every fix that there was.
    const ranIt = (version: Version) =>
      version.number === at || (version.number > at && isCleansing(version) && step.step !== 'deduplicate');
    const doneIn = standing.filter((version) => lineOf(version).some(ranIt)).map((version) => version.id);
    const record = { id, enabled, sentence, doneIn, spec: step.step === 'cleanse' ? step : undefined };
    run('INSERT INTO steps VALUES (?, ?, ?, ?)', id, datasetId, place, JSON.stringify(record));
    if (!made) continue;
    const [, cells = '0', column] = /^Fixed ([\d,]+) cells? of (.*)$/s.exec(made.label) ?? [];
    const effect = {
      countChangedCells: Number(cells.replaceAll(',', '')),
      countRemovedRows: made.parent!.countRows - made.countRows,
      countUnmatched: 0,
      columns: column === undefined ? [] : [column],
    };
    run('UPDATE versions SET step = ? WHERE id = ?', JSON.stringify({ id, basis: '', pinId: null, effect }), made.id);
  }
  return standing;
}

/** `inUse` is the version in use, and those that it was made from, back to the delivery that its steps start from. */
async function mendSettings(workspace: Migrating, versions: Version[], inUse: Version[]): Promise<void> {
  const settled: Settings = new Map();
  const mended = new Map<Version, Settings>();
  for (const version of versions) {
    const isRaw = !lineOf(version).some(isCleansing);
    mended.set(version, isRaw ? await withoutSettledPoints(workspace, version, settled) : settingsOf(version));
    for (const [name, { decimalMark }] of isCleansing(version) ? settingsOf(version) : []) {
      const before = mended.get(version.parent!)!.get(name) ?? {};
      if (decimalMark === '.' && before.decimalMark !== '.') settled.set(name, before);
    }
  }
  // The user's settings were on the version in use, and now belong to its delivery.
  for (const version of inUse) mended.set(version, mended.get(inUse[0]!)!);
  for (const [{ id, columnSettings }, settings] of mended) {
    if (JSON.stringify([...settings]) === columnSettings) continue;
    workspace.run('UPDATE versions SET columnSettings = ? WHERE id = ?', JSON.stringify([...settings]), id);
    workspace.run('INSERT INTO staleProfiles VALUES (?, ?)', id, columnSettings);
  }
}

/** Fixes, applied cleansers and exact removals of duplicates become steps. Every version keeps its cells. */
export const format2Fixes: Part = async (workspace) => {
  // Only the engine can measure a column, so a profile whose settings change here is revised after opening.
  workspace.run(`CREATE TABLE staleProfiles (
    versionId TEXT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    measuredWith TEXT NOT NULL
  ) STRICT`);
  for (const { id, versionId } of workspace.all<{ id: string; versionId: string }>('SELECT * FROM datasets')) {
    const rows = workspace.all<Version>('SELECT * FROM versions WHERE datasetId = ? ORDER BY number', id);
    const byId = new Map(rows.map((version) => [version.id, version]));
    for (const version of rows) version.parent = byId.get(version.madeFrom ?? '');
    const line = lineOf(byId.get(versionId));
    const standing = await addSteps(workspace, id, rows, line);
    await mendSettings(workspace, rows, line.slice(0, line.findIndex((each) => standing.includes(each)) + 1));
  }
};
