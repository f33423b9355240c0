import { labelOf, noChecks, toneOf } from '@shared/checks/verdict';
import { counted, formatCount, formatShare, shorten } from '@shared/wording';
import { sum } from '@shared/sum';
import { score } from './figures';
import { markup, type Content, type Html } from './html';
import type { ReportContents } from './contents';

const figure = (label: string, value: string, note: Content) =>
  markup`<div><p class="muted">${label}</p><p class="large">${value}</p><p class="muted">${note}</p></div>`;

function verdictLine({ analysis }: ReportContents): Html {
  const verdict = analysis?.verdict ?? noChecks;
  return markup`<p class="lead-verdict ${toneOf(verdict)}"><b>${labelOf(verdict)}</b> ${verdict.reason}</p>`;
}

function headline({ profile, analysis }: ReportContents): Html {
  const { countRows, countObservations: cells, countMissing, countMismatched, countDuplicateRows } = profile;
  const share = (part: number, whole: number, of: string) => whole > 0 && `${formatShare(part / whole)} of ${of}`;
  return markup`<div class="figures">${[
    typeof analysis?.dqScore === 'number'
      ? figure('Score', score(analysis.dqScore), 'of 100, by checks')
      : figure('Profile score', score(profile.profileScore), 'out of 100'),
    figure('Rows', formatCount(countRows), counted(profile.countVariables, 'column')),
    figure('Missing', formatCount(countMissing), share(countMissing, cells, 'cells')),
    figure('Mismatched', formatCount(countMismatched), share(countMismatched, cells, 'cells')),
    figure('Duplicate rows', formatCount(countDuplicateRows), share(countDuplicateRows, countRows, 'rows')),
  ]}</div>`;
}

function checksInBrief({ analysis }: ReportContents): string {
  if (!analysis?.checks.length) return 'No checks were run, so the score rests on missing and mismatched cells.';
  const { checks, countChecks, countFailingRows, verdict } = analysis;
  const warned = verdict.countWarnings > 0 ? ` (${counted(verdict.countWarnings, 'warning')})` : '';
  const broken = countChecks.error > 0 ? `, and ${formatCount(countChecks.error)} could not be worked out` : '';
  const rows = countFailingRows > 0 ? ` ${counted(countFailingRows, 'row fails', 'rows fail')} at least one.` : '';
  return `Of ${counted(checks.length, 'check')}, ${formatCount(countChecks.passed)} passed and ${formatCount(countChecks.failed)} failed${warned}${broken}.${rows}`;
}

export function summarySection(contents: ReportContents): Html {
  const { variables, countRows } = contents.profile;
  const findings = contents.findings.filter(({ dismissed }) => !dismissed);
  const cells = sum(findings, ({ countCells }) => countCells);
  const fixable = sum(findings, ({ countFixable }) => countFixable);
  const weakest = variables
    .filter(({ countGood, overflow }) => !overflow && countGood < countRows)
    .sort((a, b) => a.countGood - b.countGood)
    .slice(0, 3)
    .map((variable) => `${shorten(variable.name, 60)} (${score(variable.score)})`);
  const personal = variables.filter(({ personalData }) => personalData).map(({ name }) => shorten(name, 60));
  const points = [
    countRows === 0 ? 'The table has a header and no rows.' : checksInBrief(contents),
    cells > 0 &&
      `${counted(cells, 'cell looks', 'cells look')} wrong, in ${counted(findings.length, 'finding')}.${fixable > 0 ? ` A fix is proposed for ${formatCount(fixable)}.` : ''}`,
    weakest.length > 0 && `The lowest ${weakest.length > 1 ? 'scores are' : 'score is'} in ${weakest.join(', ')}.`,
    personal.length > 0 &&
      (contents.masked
        ? `Personal data is masked in ${personal.join(', ')}.`
        : markup`<b>This report shows personal data</b> from ${personal.join(', ')}.`),
  ];
  return markup`${verdictLine(contents)}${headline(contents)}<section><h2>In brief</h2><ul class="points">${points.map((point) => point && markup`<li>${point}</li>`)}</ul></section>`;
}
