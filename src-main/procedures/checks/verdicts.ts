import { hash } from 'node:crypto';
import type { CheckResult } from '@shared/checks/analysis';
import { datasetsNamedBy, fingerprintOf, type CheckSpec } from '@shared/checks/check';
import { rethrowUnless } from '@shared/log';
import { countUnreadLines } from '@shared/import/import';
import type { RuleDefinition } from '@shared/rules/rule';
import {
  allowsNoRows,
  noChecks,
  notRun,
  outdated,
  unreadable,
  verdictOf,
  withMisfit,
  withUnreadSource,
  type TableFacts,
  type Verdict,
} from '@shared/checks/verdict';
import type { Basis } from '../../workspace/analyses';
import type { StoredDataset, StoredVersion } from '../../workspace/datasets';
import type { Workspace } from '../../workspace/workspace';

const digestOf = (parts: unknown[]) =>
  hash('sha256', [...new Set(parts.map((part) => JSON.stringify(part)))].sort().join('\n'), 'base64url').slice(0, 12);

const readingsOf = ({ columnSettings }: StoredVersion) =>
  columnSettings.flatMap(([name, { businessImpact, allowNull, shouldBeUnique, ...reading }]) =>
    Object.keys(reading).length > 0 ? [[name, reading]] : [],
  );

/** The sentence of the step that could not run on a version, if that is the one in use. */
function misfitOn({ datasets, steps }: Workspace, versionId: string): string | undefined {
  const { id, version, misfit } = datasets.withVersion(versionId);
  return misfit && version.id === versionId
    ? steps.of(id).find((step) => step.id === misfit.stepId)?.sentence
    : undefined;
}

/** The datasets that some checks look values up in. */
const lookedUp = ({ datasets }: Workspace, specs: CheckSpec[]): StoredDataset[] =>
  [...new Set(specs.flatMap(datasetsNamedBy).map((name) => name.toLowerCase()))].flatMap(
    (name) => datasets.named(name) ?? [],
  );

/** What the results of some checks depend on, besides the rows. `rules` are the user's rules that they use. */
export function basisOf(
  workspace: Workspace,
  version: StoredVersion,
  specs: CheckSpec[],
  rules: RuleDefinition[],
): Basis {
  const names = new Set(specs.map(({ rule }) => rule.toLowerCase()));
  const misfit = misfitOn(workspace, version.id);
  const isUnread = (each: StoredVersion) => workspace.datasets.hasUnreadSource(each);
  return {
    checks: digestOf(specs.map(fingerprintOf)),
    rules: digestOf([
      ...rules.map(({ description, examples, ...logic }) => logic),
      ...[...workspace.rules.disabled()].filter((name) => names.has(name.toLowerCase())),
    ]),
    readings: digestOf(readingsOf(version)),
    lookups: digestOf(
      lookedUp(workspace, specs).map(({ version: other }) => [other.id, readingsOf(other), isUnread(other)]),
    ),
    source: digestOf([isUnread(version), ...(misfit ? [misfit] : [])]),
  };
}

const changes: Record<keyof Basis, string> = {
  checks: 'The checks have changed since the last run.',
  rules: 'A rule has changed since the last run.',
  readings: 'A column is read differently since the last run.',
  lookups: 'A dataset that the checks look at has changed since the last run.',
  source: 'Its datastore has been read, or its steps have changed, since the last run.',
};

/** The verdict of the last run on a version, unless it is out of date for the active checks, which are `specs`. */
function lastVerdict(workspace: Workspace, version: StoredVersion, specs: CheckSpec[]): Verdict {
  const latest = workspace.analyses.latestOf(version.id);
  if (!latest) return specs.length > 0 ? notRun : noChecks;
  const { isOneOff, ...then } = workspace.analyses.basisOf(latest.id);
  // Checks that were given for one run are kept nowhere else, so they can neither change nor run again.
  if (specs.length === 0)
    return isOneOff && then.readings === digestOf(readingsOf(version)) ? latest.verdict : noChecks;
  if (isOneOff) {
    const own = workspace.analyses.latestOf(version.id, true);
    return outdated(own?.verdict ?? notRun, 'The last run was of other checks.');
  }
  const rules = [...new Set(specs.map(({ rule }) => rule))].flatMap(
    (name) => workspace.rules.named(name)?.published ?? [],
  );
  const now = basisOf(workspace, version, specs, rules);
  const changed = (Object.keys(changes) as (keyof Basis)[]).find((part) => now[part] !== then[part]);
  return changed ? outdated(latest.verdict, changes[changed]) : latest.verdict;
}

/** The verdict on a dataset as it is now. */
export function currentVerdict(workspace: Workspace, { id, version }: StoredDataset): Verdict {
  const specs = workspace.checks.activeFor(id).map(({ spec }) => spec);
  const [last, misfit] = [lastVerdict(workspace, version, specs), misfitOn(workspace, version.id)];
  const verdict = misfit ? withMisfit(last, misfit) : last;
  return specs.length > 0 && workspace.datasets.hasUnreadSource(version) ? withUnreadSource(verdict) : verdict;
}

export interface Checked {
  datasetId: string;
  version: StoredVersion;
  checks: CheckResult[];
}

/** The verdict on what checks found in one table or several. */
export async function verdictOn(workspace: Workspace, checked: Checked[], unrun: CheckResult[] = []): Promise<Verdict> {
  const checks = checked.flatMap((table) => table.checks);
  const others = lookedUp(workspace, checks).filter(({ id }) => !checked.some(({ datasetId }) => datasetId === id));
  const factsOf = async (version: StoredVersion, name: string | undefined, own: CheckSpec[]): Promise<TableFacts> => ({
    name,
    hasUnreadSource: workspace.datasets.hasUnreadSource(version),
    misfit: misfitOn(workspace, version.id),
    isEmptied: version.countRows === 0 && !own.some(allowsNoRows),
    countUnreadLines: countUnreadLines((await workspace.results.profileOf(version)).import),
    isPart: version.portion !== null,
  });
  const tables = await Promise.all([
    ...checked.map(({ datasetId, version, checks: own }) =>
      factsOf(version, checked.length > 1 ? workspace.datasets.get(datasetId).name : undefined, own),
    ),
    ...others.map(({ id, name, version }) =>
      factsOf(
        version,
        name,
        workspace.checks.activeFor(id).map(({ spec }) => spec),
      ),
    ),
  ]);
  return verdictOf([...checks, ...unrun], tables);
}

/** Gives a verdict to each analysis that was stored without one. */
export async function completeAnalyses(workspace: Workspace): Promise<void> {
  const versions = new Map<string, StoredVersion>();
  await workspace.analyses.complete(async ({ id: analysisId, datasetId, versionId }) => {
    if (!versions.has(versionId))
      for (const each of workspace.datasets.versionsOf(datasetId)) versions.set(each.id, each);
    const version = versions.get(versionId)!;
    try {
      const { checks, rules } = await workspace.analyses.get(analysisId);
      // The migration has turned lists of fixes into steps, which is no change to what is checked.
      const judging = checks.filter(({ rule, checkId }) => rule !== 'cleanse_cells' || !checkId);
      return {
        verdict: await verdictOn(workspace, [{ datasetId, version, checks }]),
        basis: { ...basisOf(workspace, version, judging, rules), isOneOff: checks.some(({ checkId }) => !checkId) },
      };
    } catch (error) {
      rethrowUnless(error, 'workspace_damaged');
      return { verdict: unreadable, basis: { ...basisOf(workspace, version, [], []), isOneOff: false } };
    }
  });
}
