import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { columnsSection } from './columns';
import { markup } from './html';
import { problemsSection } from './problems';
import { readingSection } from './reading';
import { checksSection, profileScoreSection } from './scores';
import { style } from './style';
import type { ReportContents } from './contents';
import { summarySection } from './summary';

const sections = [summarySection, checksSection, problemsSection, profileScoreSection, columnsSection, readingSection];
const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' });

/** One HTML file that needs nothing else, in pieces. */
export async function* reportOn(contents: ReportContents): AsyncGenerator<string> {
  const { name, version, createdAt } = contents;
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Data quality report: ${name}</title>${style}</head><body>
<header><p class="muted">Data quality report</p><h1>${name}</h1>
<p class="muted">${version.fileName}${version.name && ` · ${version.name}`} · ${day.format(new Date(createdAt))}</p></header>\n`
    .text;
  for (const section of sections) {
    await yieldToEventLoop();
    yield markup`${section(contents)}\n`.text;
  }
  yield markup`<footer class="muted">Made with Assay. Counts and scores are taken over all rows.</footer></body></html>\n`
    .text;
}
