import { ActionIcon } from '@mantine/core';
import type { AnalysisSummary } from '@shared/checks/analysis';
import { formatCount } from '@shared/wording';
import { History as HistoryIcon, Trash2 } from 'lucide-react';
import { useMemo, useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { EmptyNotice } from '../components/Notice';
import { Score } from '../components/Score';
import { VerdictBadge } from '../components/VerdictBadge';
import { VirtualList } from '../components/VirtualList';
import { useDataset } from '../datasets/context';
import { changeView, forgetRun } from '../state/views';
import { call } from '../transport';
import { formatMoment } from '../wording/times';
import classes from './checks.module.css';

const count = (value: number) => <span className={value === 0 ? 'figure faint' : 'figure'}>{formatCount(value)}</span>;

export function History({ runs }: { runs: AnalysisSummary[] }) {
  const { id, versions } = useDataset();
  const [doomed, setDoomed] = useState<AnalysisSummary | null>(null);
  const items = useMemo(() => runs.map((run) => ({ run, key: run.id, label: formatMoment(run.createdAt) })), [runs]);
  const empty = <EmptyNotice icon={HistoryIcon} title="Nothing has run yet" message="Each run is kept here." />;
  return (
    <div className={classes.history}>
      <div className={classes.headings}>
        <span>Run</span>
        <span>Verdict</span>
        {['Version', 'Rows', 'Passed', 'Failed', 'Not computed', 'Quality score', 'Score'].map((heading) => (
          <span key={heading} className="figure">
            {heading}
          </span>
        ))}
      </div>
      <VirtualList label="Runs" items={items} height={39} empty={empty}>
        {({ run, label }) => (
          <div className={classes.item}>
            <div className={classes.line} onClick={() => changeView(id, { openRun: run.id })}>
              <button type="button" className={classes.name}>
                <span className="link">{label}</span>
                <span className="muted truncate">{run.requestedBy}</span>
              </button>
              <VerdictBadge verdict={run.verdict} />
              <span className="figure">{versions.find((version) => version.id === run.versionId)?.number}</span>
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
                  setDoomed(run);
                }}
              >
                <Trash2 size={14} />
              </ActionIcon>
            </div>
          </div>
        )}
      </VirtualList>
      {doomed && (
        <FormDialog
          title={`Delete the run of ${formatMoment(doomed.createdAt)}?`}
          action="Delete"
          destructive
          onSubmit={() => call('analyses.delete', { analysisId: doomed.id }).then(() => forgetRun(id, doomed.id))}
          onClose={() => setDoomed(null)}
        >
          <p>Its scores and its results for each row are removed. The data and the checks stay.</p>
        </FormDialog>
      )}
    </div>
  );
}
