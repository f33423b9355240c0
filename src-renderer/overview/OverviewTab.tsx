import { Abridged } from '../components/Abridged';
import { ColumnQuestion } from '../components/ColumnQuestion';
import { Page } from '../components/Page';
import { useDataset } from '../dataset/context';
import { FilePanel } from './FilePanel';
import { Headline } from './Headline';
import classes from './overview.module.css';
import { ProblemsPanel } from './ProblemsPanel';
import { ReportPanel } from './ReportPanel';
import { ScorePanel } from './ScorePanel';
import { VersionsPanel } from './VersionsPanel';

export function OverviewTab() {
  const { profile, versions } = useDataset();
  const questions = profile.variables.flatMap(({ name, question }) => (question ? [{ name, question }] : []));
  return (
    <Page>
      <div className={classes.overview}>
        <Headline />
        {questions.length > 0 && (
          <div className={classes.questions}>
            <Abridged items={questions} first={3}>
              {(shown) => shown.map((asked) => <ColumnQuestion key={asked.name} {...asked} />)}
            </Abridged>
          </div>
        )}
        <div className={classes.stack}>
          <ProblemsPanel />
          <ScorePanel />
          {versions.length > 1 && <VersionsPanel />}
        </div>
        <div className={classes.stack}>
          <FilePanel />
          <ReportPanel />
        </div>
      </div>
    </Page>
  );
}
