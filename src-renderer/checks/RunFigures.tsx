import type { Analysis, CheckResult } from '@shared/checks/analysis';
import type { Verdict } from '@shared/checks/verdict';
import { counted, formatCount, formatShare } from '@shared/wording';
import { useState } from 'react';
import { Dialog } from '../components/Dialog';
import { Figure, Figures } from '../components/Figures';
import { Dash } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { CountLink } from '../components/RowsLink';
import { Score } from '../components/Score';
import { formatMoment } from '../wording/times';
import { ScoreWorking } from './ScoreWorking';

interface Props {
  analysis: Analysis | undefined;
  verdict: Verdict;
  onPick: (status: CheckResult['status']) => void;
}

export function RunFigures({ analysis, verdict, onPick }: Props) {
  const [working, setWorking] = useState(false);
  const checks = (status: CheckResult['status']) => {
    const count = analysis?.countChecks[status];
    if (!count) return analysis ? <span className="faint">0</span> : <Dash />;
    return (
      <button type="button" title="List these checks" onClick={() => onPick(status)}>
        {formatCount(count)}
      </button>
    );
  };
  const showWorking = analysis && <LinkButton onClick={() => setWorking(true)}>Show the working</LinkButton>;
  const [warnings, skipped] = [analysis?.verdict.countWarnings, analysis?.countChecks.skipped];
  const besides = [
    warnings && counted(warnings, 'is a warning', 'are warnings'),
    skipped && `and ${formatCount(skipped)} skipped`,
  ];
  return (
    <>
      <Figures>
        <Figure term="dqScore" label="Score" note={analysis ? formatMoment(analysis.createdAt) : 'Not run yet'}>
          <Score score={analysis?.dqScore ?? null} verdict={verdict} />
        </Figure>
        <Figure term="qualityScore" label="Quality score" note={showWorking}>
          <Score score={analysis?.qualityScore ?? null} verdict={verdict} />
        </Figure>
        <Figure term="passedChecks" label="Passed" note={analysis && `of ${counted(analysis.checks.length, 'check')}`}>
          {checks('passed')}
        </Figure>
        <Figure term="failedChecks" label="Failed" note={besides.filter(Boolean).join(', ')}>
          {checks('failed')}
        </Figure>
        <Figure term="brokenChecks" label="Not computed" note={null}>
          {checks('error')}
        </Figure>
        <Figure
          term="failingRows"
          label="Failing rows"
          note={analysis?.countRows ? `${formatShare(analysis.countFailingRows / analysis.countRows)} of rows` : null}
        >
          {analysis ? (
            <CountLink count={analysis.countFailingRows} filter={{ kind: 'failing' }} analysis={analysis} />
          ) : (
            <Dash />
          )}
        </Figure>
      </Figures>
      {working && analysis && (
        <Dialog size={720} title="How the scores are worked out" onClose={() => setWorking(false)}>
          <ScoreWorking analysis={analysis} verdict={verdict} first={10} />
        </Dialog>
      )}
    </>
  );
}
