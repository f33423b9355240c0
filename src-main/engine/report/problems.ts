import { problemKinds, type Finding } from '@shared/problems/problems';
import { counted, formatCount, shorten } from '@shared/wording';
import { cellText } from './figures';
import { markup, type Html } from './html';
import { shown, type ReportContents } from './contents';

const mostFindings = 40;

function describe({ kind, title, suspects, countFixable }: Finding): Html {
  const examples = suspects
    .slice(0, shown.examples)
    .map(
      ({ text, suggestion, reason }) =>
        markup`<li>${cellText(text)}${suggestion !== null && markup` → ${cellText(suggestion)}`} <span class="muted">${shorten(reason, 300)}</span></li>`,
    );
  return markup`<article class="finding"><span class="tag">${problemKinds[kind]}</span><div>
<p><b>${shorten(title, 400)}</b>${countFixable > 0 && ` A fix is proposed for ${formatCount(countFixable)}.`}</p>
<ul>${examples.length > 0 ? examples : markup`<li class="muted">The examples are personal data, and are left out.</li>`}</ul></div></article>\n`;
}

export function problemsSection({ findings }: ReportContents): Html {
  const open = findings.filter(({ dismissed }) => !dismissed);
  const remarks = [
    open.length > 0
      ? 'These cells look wrong beside the rest of the data, whether or not a check covers them. The likeliest and most widespread come first.'
      : 'No cell looks wrong beside the rest of the data.',
    open.length > mostFindings && `These are the first ${mostFindings} of ${formatCount(open.length)} findings.`,
    open.length < findings.length && `Left out: ${counted(findings.length - open.length, 'dismissed finding')}.`,
  ];
  return markup`<section><h2>Problems</h2><p class="muted lead">${remarks.filter(Boolean).join(' ')}</p>
${open.slice(0, mostFindings).map(describe)}</section>`;
}
