import type { CheckResult } from '@shared/checks/analysis';
import { severityWeights } from '@shared/checks/check';
import { isScored } from '@shared/checks/scores';
import { formatCount, formatShare, shorten } from '@shared/wording';
import { qualityBar } from './charts';
import { count, score } from './figures';
import { markup, table, type Content, type Html } from './html';
import type { Subject } from './subject';

const statuses = { failed: '✕ Failed', error: '! Not computed', passed: '✓ Passed', skipped: '– Skipped' };
const order = Object.keys(statuses);

const weightOf = ({ severity }: CheckResult): number => severityWeights[severity];
const sum = (checks: CheckResult[], part = weightOf) => checks.reduce((total, check) => total + part(check), 0);

const statusOf = ({ status, severity }: CheckResult): Html =>
  status === 'failed' && severity === 'warning'
    ? markup`<span class="verdict error">! Warning</span>`
    : markup`<span class="verdict ${status}">${statuses[status]}</span>`;

function describe({ title, message, status, passRate, coverage }: CheckResult): Html {
  if (status === 'passed' && passRate === 1) return markup`${shorten(title, 300)}`;
  const allowance = coverage < 1 && ` It asks for ${formatShare(coverage)} to pass.`;
  return markup`${shorten(title, 300)}<br><span class="muted">${shorten(message, 400)}${allowance}</span>`;
}

export function checksSection({ analysis }: Subject): Content {
  if (!analysis?.checks.some(isScored)) return null;
  const checks = analysis.checks
    .filter(isScored)
    .sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status) || (a.passRate ?? 1) - (b.passRate ?? 1));
  const rated = checks.filter(({ passRate }) => passRate !== null);
  const earned = Number(sum(rated, (check) => weightOf(check) * check.passRate!).toFixed(6));
  const judged = sum(checks.filter(({ status }) => status !== 'skipped'));
  const passed = sum(checks.filter(({ status }) => status === 'passed'));
  const rows = checks.map((check) => [
    statusOf(check),
    describe(check),
    weightOf(check),
    check.passRate === null ? '–' : formatShare(check.passRate),
  ]);
  return markup`<section><h2>Checks</h2>
<p class="muted lead">An error weighs ${severityWeights.error} and a warning ${severityWeights.warning}. A check of the whole table passes for all rows or for none. A skipped check counts in neither score.</p>
<p class="formula">Score = 100 × Σ (weight × pass rate) ÷ Σ weight = ${rated.length > 0 && `100 × ${earned} ÷ ${sum(rated)} = `}<b>${score(analysis.dqScore)}</b><br>
Quality score = 100 × weight passed ÷ weight not skipped = ${judged > 0 && `100 × ${passed} ÷ ${judged}, rounded = `}<b>${score(analysis.qualityScore)}</b></p>
${table(['Result', 'Check', 'Weight', 'Pass rate'], 2, rows)}</section>`;
}

export function profileScoreSection({ profile: { variables, countRows, profileScore } }: Subject): Html {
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
