import { AssayError } from '@shared/errors';
import type { Finding, Problems } from '@shared/problems/problems';
import { problems } from '@shared/problems/procedures';
import type { Profile } from '@shared/columns/profile';
import { cellsOf } from '../../engine/problems/cells';
import { findProblems } from '../../engine/problems/find';
import { stepFor } from '../../engine/problems/proposals';
import type { Progress, Session } from '../../engine/sql/session';
import { startUpdate } from '../steps/update';
import type { Context } from '../context';
import { family } from '../family';

/** `readings` is how the columns were read when they were found. */
type Kept = { readings: string; findings: Finding[] };

const suspectsShown = 20;
const readingsOf = ({ variables }: Profile) => JSON.stringify(variables.map(({ reading }) => reading));

function withDismissals({ dismissals }: Context, datasetId: string, findings: Finding[]): Finding[] {
  const dismissed = dismissals.of(datasetId);
  return findings.map((finding) => ({ ...finding, dismissed: dismissed.has(finding.id) }));
}

/** The findings of the version in use, which are looked for unless they are stored. */
export function obtainFindings(
  context: Context,
  session: Session,
  datasetId: string,
  progress: Progress,
): Promise<Finding[]> {
  const { version } = context.datasets.get(datasetId);
  return context.tables.use(version, async (table, profile) => {
    const readings = readingsOf(profile);
    const { findings } = await context.derived.obtain<Kept>(version.id, 'problems', readings, async () => ({
      readings,
      findings: await findProblems({ session, table, profile }, progress),
    }));
    return withDismissals(context, datasetId, findings);
  });
}

async function stored(context: Context, datasetId: string): Promise<Problems | null> {
  const { version } = context.datasets.get(datasetId);
  const kept = await context.derived.latest<Kept>(version.id, 'problems');
  if (kept?.readings !== readingsOf(await context.results.profileOf(version))) return null;
  return { versionId: version.id, findings: withDismissals(context, datasetId, kept.findings) };
}

async function findingOf(context: Context, datasetId: string, findingId: string): Promise<Finding> {
  const finding = (await stored(context, datasetId))?.findings.find(({ id }) => id === findingId);
  if (!finding) throw new AssayError('not_found', 'This version has no such finding. Look for problems again.');
  return finding;
}

export default family(problems, {
  'problems.find'({ datasetId }, context) {
    const title = `Look for problems in ${context.datasets.get(datasetId).name}`;
    return context.jobs.add(
      { type: 'problems', title, datasetId, requestedBy: context.user },
      async ({ session, stage }) => {
        await obtainFindings(context, session, datasetId, stage('Looking for problems', 1));
      },
    );
  },

  async 'problems.get'({ datasetId }, context) {
    const found = await stored(context, datasetId);
    return (
      found && {
        ...found,
        findings: found.findings.map((finding) => ({ ...finding, suspects: finding.suspects.slice(0, suspectsShown) })),
      }
    );
  },

  'problems.finding': ({ datasetId, findingId }, context) => findingOf(context, datasetId, findingId),

  async 'problems.cells'({ datasetId, findingId }, context) {
    const finding = await findingOf(context, datasetId, findingId);
    return context.tables.use(context.datasets.get(datasetId).version, (table) =>
      cellsOf(context.database.interactive(), table, finding),
    );
  },

  async 'problems.dismiss'({ datasetId, findingId, dismissed }, { datasets, dismissals }) {
    await dismissals.set(datasets.get(datasetId).id, findingId, dismissed);
  },

  async 'problems.fix'({ datasetId, findingId, except }, context) {
    const finding = await findingOf(context, datasetId, findingId);
    const left = new Set(except);
    const suspects = finding.suspects.filter(({ suggestion }, place) => suggestion !== null && !left.has(place));
    if (suspects.length === 0) throw new AssayError('invalid_input', 'There is no suggestion to put in place.');
    const { variables } = await context.results.profileOf(context.datasets.get(datasetId).version);
    const names = variables.map(({ name }) => name);
    return startUpdate(context, datasetId, `Fix ${finding.column} in`, { add: [stepFor(finding, suspects, names)] });
  },
});
