import { ActionIcon } from '@mantine/core';
import type { AnalysisSummary } from '@shared/checks/analysis';
import { formatCount } from '@shared/wording';
import { History as HistoryIcon, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { askToConfirm } from '../components/Confirmation';
import { ListHeadings, ListRow } from '../components/ListRow';
import { EmptyNotice } from '../components/Notice';
import { Score } from '../components/Score';
import { VerdictBadge } from '../components/VerdictBadge';
import { VirtualList } from '../components/VirtualList';
import { useDataset } from '../datasets/context';
import { deliveriesOf } from '../datasets/deliveries';
import { changeView, forgetRun } from '../state/views';
import { call } from '../transport';
import { formatMoment } from '../wording/times';
import classes from './checks.module.css';

const count = (value: number) => <span className={value === 0 ? 'figure faint' : 'figure'}>{formatCount(value)}</span>;

export function History({ runs }: { runs: AnalysisSummary[] }) {
  const dataset = useDataset();
  const { id, versions } = dataset;
  const numbers = new Map(deliveriesOf(dataset).map(({ imported, number }) => [imported.id, number]));
  const deliveryNumbers = new Map(versions.map((version) => [version.id, numbers.get(version.deliveryId)]));
  const remove = ({ id: analysisId, createdAt }: AnalysisSummary) =>
    askToConfirm({
      title: `Delete the run of ${formatMoment(createdAt)}?`,
      message: 'Its scores and its results for each row are removed. The data and the checks stay.',
      onConfirm: () => call('analyses.delete', { analysisId }).then(() => forgetRun(id, analysisId)),
    });

  const items = useMemo(() => runs.map((run) => ({ run, key: run.id, label: formatMoment(run.createdAt) })), [runs]);
  const empty = <EmptyNotice icon={HistoryIcon} title="Nothing has run yet" message="Each run is kept here." />;
  return (
    <div className={classes.history}>
      <ListHeadings>
        <span>Run</span>
        <span>Verdict</span>
        {['Delivery', 'Rows', 'Passed', 'Failed', 'Not computed', 'Quality score', 'Score'].map((heading) => (
          <span key={heading} className="figure">
            {heading}
          </span>
        ))}
      </ListHeadings>
      <VirtualList label="Runs" items={items} height={39} empty={empty}>
        {({ run, label }) => (
          <ListRow
            onClick={() => changeView(id, { openRun: run.id })}
            name={
              <>
                <span className="link">{label}</span>
                <span className="muted truncate">{run.requestedBy}</span>
              </>
            }
          >
            <VerdictBadge verdict={run.verdict} />
            <span className="figure">{deliveryNumbers.get(run.versionId)}</span>
            {count(run.countRows)}
            {count(run.countChecks.passed)}
            {count(run.countChecks.failed)}
            {count(run.countChecks.error)}
            <span className="figure">
              <Score score={run.qualityScore} verdict={run.verdict} />
            </span>
            <span className="figure">
              <Score score={run.dqScore} verdict={run.verdict} />
            </span>
            <ActionIcon
              size={26}
              aria-label="Delete this run"
              onClick={(event) => {
                event.stopPropagation();
                remove(run);
              }}
            >
              <Trash2 />
            </ActionIcon>
          </ListRow>
        )}
      </VirtualList>
    </div>
  );
}
