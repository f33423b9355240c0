import type { CheckSpec } from '@shared/checks/check';
import type { JobResult } from '@shared/activity/job';
import { cleansing } from '@shared/steps/procedures';
import type { RuleDefinition } from '@shared/rules/rule';
import { counted } from '@shared/wording';
import { cleanse } from '../../engine/rules/cleanse';
import type { Work } from '../../jobs/queue';
import { ruleBookOf, withCheckContext } from '../checks/analysis';
import type { Context } from '../context';
import { family } from '../family';
import { addTableAsVersion } from '../datasets/new-version';
import { checksFor } from '../recipes/handlers';

interface Plan {
  specs: CheckSpec[];
  rules?: RuleDefinition[];
  label: (countChangedCells: number) => string;
}

/** Applies some checks' cleansed values to the version in use, as the next version if any cell changes. */
export async function cleanseAsVersion(
  context: Context,
  work: Work,
  datasetId: string,
  { specs, rules, label }: Plan,
): Promise<JobResult> {
  const { version } = context.datasets.get(datasetId);
  const { table, countChangedCells, columnSettings } = await withCheckContext(
    context,
    work.session,
    version,
    ruleBookOf(context, rules),
    specs,
    (checkContext, source) =>
      cleanse(checkContext, source, source.profile, version.columnSettings, specs, work.stage('Cleansing', 0.5)),
  );
  if (table)
    await addTableAsVersion(
      context,
      work,
      { datasetId, label: label(countChangedCells), columnSettings: [...columnSettings] },
      table,
    );
  return { countRows: version.countRows, countChangedCells };
}

export default family(cleansing, {
  'cleansing.apply'({ datasetId, recipe }, context) {
    const { name } = context.datasets.get(datasetId);
    return context.jobs.add(
      { type: 'cleanse', title: `Cleanse ${name}`, datasetId, requestedBy: context.user },
      (work) =>
        cleanseAsVersion(context, work, datasetId, {
          specs: recipe ? checksFor(recipe, name) : context.checks.activeFor(datasetId).map(({ spec }) => spec),
          rules: recipe?.rules,
          label: (cells) => `Cleansed ${counted(cells, 'cell')}`,
        }),
    );
  },
});
