import type { Analysis } from '@shared/checks/analysis';
import { severityWeights } from '@shared/checks/check';
import { isScored, weightsNote, workingOf } from '@shared/checks/scores';
import type { Verdict } from '@shared/checks/verdict';
import { formatShare } from '@shared/wording';
import { Abridged } from '../components/Abridged';
import { Formula } from '../components/Formula';
import { Score } from '../components/Score';
import { Term } from '../components/Term';
import { dash } from '../wording/numbers';
import { CheckStatus } from './CheckStatus';
import classes from './checks.module.css';
import { foundIn } from './results';

export function ScoreWorking({ analysis, verdict, first }: { analysis: Analysis; verdict: Verdict; first: number }) {
  const checks = foundIn(analysis)
    .filter(({ result }) => isScored(result))
    .sort((a, b) => (a.result.passRate ?? 2) - (b.result.passRate ?? 2));
  const working = workingOf(analysis.checks);
  return (
    <>
      <p className="muted">{weightsNote}</p>
      <Formula>
        {working.dqScore}
        <Score score={analysis.dqScore} verdict={verdict} />
        <br />
        {working.qualityScore}
        <Score score={analysis.qualityScore} verdict={verdict} />
      </Formula>
      <Abridged items={checks} first={first}>
        {(shown) => (
          <table className={`table ${classes.working}`}>
            <thead>
              <tr>
                <th>Check</th>
                <th style={{ width: 124 }}>Result</th>
                <th className="figure" style={{ width: 60 }}>
                  Weight
                </th>
                <th className="figure" style={{ width: 76 }}>
                  <Term of="passRate">Pass rate</Term>
                </th>
              </tr>
            </thead>
            <tbody>
              {shown.map((check) => {
                const { title, severity, passRate } = check.result;
                return (
                  <tr key={check.index}>
                    <th scope="row" className="truncate" title={title}>
                      {title}
                    </th>
                    <td>
                      <CheckStatus result={check.result} />
                    </td>
                    <td className="figure">{severityWeights[severity]}</td>
                    <td className="figure">{passRate === null ? dash : formatShare(passRate)}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        )}
      </Abridged>
    </>
  );
}
