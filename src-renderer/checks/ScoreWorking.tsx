import type { Analysis } from '@shared/checks/analysis';
import { severityWeights } from '@shared/checks/check';
import { isScored, weightsNote, workingOf } from '@shared/checks/scores';
import type { Verdict } from '@shared/checks/verdict';
import { formatShare } from '@shared/wording';
import { Formula } from '../components/Formula';
import { Score } from '../components/Score';
import { AbridgedTable } from '../components/Table';
import { Term } from '../components/Term';
import { dash } from '../wording/numbers';
import { CheckStatus } from './CheckStatus';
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
      <AbridgedTable
        headings={[
          'Check',
          { label: 'Result', width: 124 },
          { label: 'Weight', width: 60, figure: true },
          { label: <Term of="passRate">Pass rate</Term>, width: 76, figure: true },
        ]}
        items={checks}
        first={first}
      >
        {({ index, result }) => (
          <tr key={index}>
            <th scope="row" className="truncate" title={result.title}>
              {result.title}
            </th>
            <td>
              <CheckStatus result={result} />
            </td>
            <td className="figure">{severityWeights[result.severity]}</td>
            <td className="figure">{result.passRate === null ? dash : formatShare(result.passRate)}</td>
          </tr>
        )}
      </AbridgedTable>
    </>
  );
}
