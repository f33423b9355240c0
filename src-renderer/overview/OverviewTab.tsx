import { ScoreWorking } from '../checks/ScoreWorking';
import { earlierVersion } from '../compare/state';
import { WhatChanged } from '../compare/WhatChanged';
import { Abridged } from '../components/Abridged';
import { ColumnQuestion } from '../columns/ColumnQuestion';
import { Page } from '../components/Page';
import { Panel } from '../components/Panel';
import { useDataset } from '../datasets/context';
import { EncodingQuestion } from '../import/EncodingQuestion';
import { useAnalysis } from '../checks/analyses';
import { DeliveriesPanel } from './DeliveriesPanel';
import { FilePanel } from './FilePanel';
import { Headline } from './Headline';
import classes from './overview.module.css';
import { ProblemsPanel } from './ProblemsPanel';
import { ReportPanel } from './ReportPanel';
import { ScorePanel } from './ScorePanel';
import { VerdictPanel } from './VerdictPanel';

export function OverviewTab() {
  const dataset = useDataset();
  const { profile, version } = dataset;
  const earlier = earlierVersion(dataset);
  const analysis = useAnalysis(version.analysis?.id);
  const checked = analysis && analysis.dqScore !== null;
  const questions = profile.variables.flatMap(({ name, question }) => (question ? [{ name, question }] : []));
  return (
    <Page>
      <div className={classes.overview}>
        <VerdictPanel />
        {earlier && <WhatChanged since={earlier} />}
        <Headline />
        <EncodingQuestion />
        {questions.length > 0 && (
          <div className={classes.questions}>
            <Abridged items={questions} first={3}>
              {(shown) => shown.map((asked) => <ColumnQuestion key={asked.name} {...asked} />)}
            </Abridged>
          </div>
        )}
        <div className="stack">
          <ProblemsPanel analysis={analysis} />
          {checked && (
            <Panel title="How the score is worked out">
              <ScoreWorking analysis={analysis} verdict={dataset.verdict} first={6} />
            </Panel>
          )}
          <ScorePanel name={checked ? 'Profile score' : 'Score'} />
          <DeliveriesPanel />
        </div>
        <div className="stack">
          <FilePanel />
          <ReportPanel />
        </div>
      </div>
    </Page>
  );
}
