import type { CheckResult } from '@shared/checks/analysis';
import { severityWeights } from '@shared/checks/check';
import { isScored, weightsNote, workingOf } from '@shared/checks/scores';
import { formatCount, formatShare, shorten } from '@shared/wording';
import { qualityBar } from './charts';
import { count, score } from './figures';
import { markup, table, type Content, type Html } from './html';
import type { ReportContents } from './contents';

const statuses = { failed: '✕ Failed', error: '! Not computed', passed: '✓ Passed', skipped: '– Skipped' };
const order = Object.keys(statuses);

const statusOf = ({ status, severity }: CheckResult): Html =>
  status === 'failed' && severity === 'warning'
    ? markup`<span class="verdict error">! Warning</span>`
    : markup`<span class="verdict ${status}">${statuses[status]}</span>`;

function describe({ title, message, status, passRate, coverage }: CheckResult): Html {
  if (status === 'passed' && passRate === 1) return markup`${shorten(title, 300)}`;
  const allowance = coverage < 1 && ` It asks for ${formatShare(coverage)} to pass.`;
  return markup`${shorten(title, 300)}<br><span class="muted">${shorten(message, 400)}${allowance}</span>`;
}

export function checksSection({ analysis }: ReportContents): Content {
  if (!analysis?.checks.some(isScored)) return null;
  const checks = analysis.checks
    .filter(isScored)
    .sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status) || (a.passRate ?? 1) - (b.passRate ?? 1));
  const working = workingOf(checks);
  const rows = checks.map((check) => [
    statusOf(check),
    describe(check),
    severityWeights[check.severity],
    check.passRate === null ? '–' : formatShare(check.passRate),
  ]);
  return markup`<section><h2>Checks</h2>
<p class="muted lead">${weightsNote}</p>
<p class="formula">${working.dqScore}<b>${score(analysis.dqScore)}</b><br>
${working.qualityScore}<b>${score(analysis.qualityScore)}</b></p>
${table(['Result', 'Check', 'Weight', 'Pass rate'], 2, rows)}</section>`;
}

export function profileScoreSection({ profile: { variables, countRows, profileScore } }: ReportContents): Html {
  const rows = variables
    .filter(({ overflow }) => !overflow)
    .sort((a, b) => a.countGood - b.countGood)
    .map((variable) => [
      shorten(variable.name, 120),
      qualityBar(variable, countRows),
      count(variable.countMismatched),
      count(variable.countMissing),
      count(variable.countGood),
      variable.businessImpact,
      score(variable.score),
    ]);
  const legend = ['valid', 'mismatched', 'missing'].map(
    (kind) => markup` <svg width="8" height="8"><rect class="${kind}" width="8" height="8"/></svg> ${kind} `,
  );
  return markup`<section><h2>How the profile score is worked out</h2>
<p class="muted lead">A cell is good unless it is mismatched (it does not fit its column’s type), missing where that is not allowed, or repeated where values should be unique. The bars show cells that are ${legend}</p>
<p class="formula">Profile score = 100 × Σ (weight × good cells ÷ ${formatCount(countRows)} rows) ÷ Σ weight = <b>${score(profileScore)}</b></p>
${table(['Column', 'Cells', 'Mismatched', 'Missing', 'Good', 'Weight', 'Score'], 5, rows)}</section>`;
}
