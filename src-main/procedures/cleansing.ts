import { cleansing } from '@shared/procedures/cleansing';
import { counted } from '@shared/wording';
import { cleanse } from '../engine/rules/cleanse';
import { ruleBookOf, useSetting } from './analysis';
import { family } from './family';
import { addTableAsVersion } from './new-version';
import { checksFor } from './recipes';

export default family(cleansing, {
  'cleansing.apply'({ datasetId, recipe }, context) {
    const { name } = context.datasets.get(datasetId);
    return context.jobs.add(
      { type: 'cleanse', title: `Cleanse ${name}`, datasetId, requestedBy: context.user },
      async (work) => {
        const { version } = context.datasets.get(datasetId);
        const specs = recipe ? checksFor(recipe, name) : context.checks.activeFor(datasetId).map(({ spec }) => spec);
        const { table, countChangedCells, columnSettings } = await useSetting(
          context,
          work.session,
          version,
          ruleBookOf(context, recipe?.rules),
          specs,
          (setting, source) =>
            cleanse(setting, source, source.profile, version.columnSettings, specs, work.step('Cleansing', 0.5)),
        );
        const label = `Cleansed ${counted(countChangedCells, 'cell')}`;
        if (table)
          await addTableAsVersion(context, work, { datasetId, label, columnSettings: [...columnSettings] }, table);
        return { countRows: version.countRows, countChangedCells };
      },
    );
  },
});
