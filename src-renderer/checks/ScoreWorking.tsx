import type { Analysis } from '@shared/checks/analysis';
import { severityWeights } from '@shared/checks/check';
import { isScored } from '@shared/checks/scores';
import type { Verdict } from '@shared/checks/verdict';
import { formatShare } from '@shared/wording';
import { Abridged } from '../components/Abridged';
import { Formula } from '../components/Formula';
import { Score } from '../components/Score';
import { Term } from '../components/Term';
import { dash } from '../wording/numbers';
import { CheckStatus } from './CheckStatus';
import classes from './checks.module.css';
import { foundIn, type Found } from './results';

const weightOf = ({ result }: Found): number => severityWeights[result.severity];
const sum = (checks: Found[], part = weightOf) => checks.reduce((total, check) => total + part(check), 0);

export function ScoreWorking({ analysis, verdict, first }: { analysis: Analysis; verdict: Verdict; first: number }) {
  const checks = foundIn(analysis)
    .filter(({ result }) => isScored(result))
    .sort((a, b) => (a.result.passRate ?? 2) - (b.result.passRate ?? 2));
  const rated = checks.filter(({ result }) => result.passRate !== null);
  const earned = Number(sum(rated, (check) => weightOf(check) * check.result.passRate!).toFixed(6));
  const judged = sum(checks.filter(({ result }) => result.status !== 'skipped'));
  const passed = sum(checks.filter(({ result }) => result.status === 'passed'));
  return (
    <>
      <p className="muted">
        An error weighs {severityWeights.error} and a warning {severityWeights.warning}. A check of the whole table
        passes for all rows or for none. A skipped check counts in neither score.
      </p>
      <Formula>
        Score = 100 × Σ (weight × pass rate) ÷ Σ weight = {rated.length > 0 && `100 × ${earned} ÷ ${sum(rated)} = `}
        <Score score={analysis.dqScore} verdict={verdict} />
        <br />
        Quality score = 100 × weight passed ÷ weight not skipped ={' '}
        {judged > 0 && `100 × ${passed} ÷ ${judged}, rounded = `}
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
                const { title, passRate } = check.result;
                return (
                  <tr key={check.index}>
                    <th scope="row" className="truncate" title={title}>
                      {title}
                    </th>
                    <td>
                      <CheckStatus result={check.result} />
                    </td>
                    <td className="figure">{weightOf(check)}</td>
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
