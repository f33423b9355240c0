import { Button } from '@mantine/core';
import type { Analysis } from '@shared/checks/analysis';
import type { FileOptions } from '@shared/export/export';
import { counted } from '@shared/wording';
import { useDataset } from '../datasets/context';
import classes from './export.module.css';
import { ReportSection } from '../reports/ReportSection';
import { saveArchive, saveFailures, saveRecipe } from './saving';

/** What can be saved besides the table. Neither the chosen columns nor the filter apply to these. */
export function OtherFiles({ analysis, options }: { analysis: Analysis | undefined; options: FileOptions }) {
  const dataset = useDataset();
  const failing = analysis?.countFailingRows ?? 0;
  const unrun = 'Run the checks first.';
  return (
    <div className={classes.others}>
      <ReportSection />
      <section aria-label="Failing rows">
        <Button disabled={failing === 0} onClick={() => analysis && saveFailures(dataset, analysis, options)}>
          Export {failing === 0 ? 'failing rows' : counted(failing, 'failing row')}…
        </Button>
        <p>
          {!analysis
            ? unrun
            : failing === 0
              ? 'No row fails a check.'
              : 'A line for each failure: row number, value, rule and reason.'}
        </p>
      </section>
      <section aria-label="Archive">
        <Button disabled={!analysis} onClick={() => analysis && saveArchive(dataset, analysis)}>
          Export the whole run as a zip…
        </Button>
        <p>{analysis ? 'The input, its profile, and each check’s results for all rows.' : unrun}</p>
      </section>
      <section aria-label="Recipe">
        <Button onClick={() => saveRecipe(dataset)}>Save as a recipe…</Button>
        <p>Import settings, steps, rules and active checks, for the next file.</p>
      </section>
    </div>
  );
}
