import type { ImportNote } from '@shared/import/import';
import { counted, formatCount, shorten } from '@shared/wording';
import { cellText } from './figures';
import { markup, type Html } from './html';
import { shown, type ReportContents } from './contents';

const notesShown = 30;

const describe = ({ message, lines = [] }: ImportNote) =>
  markup`<li>${shorten(message, 400)}${lines
    .slice(0, shown.examples)
    .map(
      ({ line, text }) => markup`<br><span class="muted">Line ${formatCount(line)}</span> ${cellText(text, 100)}`,
    )}</li>`;

export function readingSection({ profile, version }: ReportContents): Html {
  const { lines, notes, encoding, sheet } = profile.import;
  const account =
    lines &&
    ` It has ${counted(lines.total, 'line')}: ${formatCount(lines.header)} header, ${formatCount(lines.data)} data and ${formatCount(lines.skipped)} skipped.`;
  return markup`<section><h2>How the file was read</h2>
<p class="lead">The data came from ${version.fileName}${sheet && `, sheet ${sheet}`}${encoding && `, in ${encoding}`}.${account}${notes.length === 0 && ' Nothing had to be skipped or repaired.'}</p>
<ul class="points">${notes.slice(0, notesShown).map(describe)}${notes.length > notesShown && markup`<li>${counted(notes.length - notesShown, 'more note')}.</li>`}</ul></section>`;
}
