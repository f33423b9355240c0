import { palettes } from '@shared/charts/palette';
import { markup } from './html';

const { light } = palettes;

export const style = markup`<style>
* { box-sizing: border-box; margin: 0; padding: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 920px; margin: 0 auto; padding: 40px 28px; background: ${light.surface}; color: ${light.text};
  font: 14px/1.45 Inter, system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; font-variant-ligatures: none; overflow-wrap: anywhere; }
h1 { font-size: 2em; letter-spacing: -0.02em; line-height: 1.2; }
h2 { margin: 2em 0 0.5em; font-size: 1.25em; break-after: avoid; }
h3 { font-size: 1em; }
h4 { margin-top: 6px; color: ${light.muted}; font-size: 0.85em; font-weight: 400; }
h1, h2, h3, b { font-weight: 600; }
code { padding: 0 3px; border-radius: 3px; background: ${light.sidebar}; font: 0.88em ui-monospace, Consolas, monospace; white-space: pre-wrap; unicode-bidi: isolate; }
footer { margin-top: 3em; font-size: 0.85em; }
.muted, th { color: ${light.muted}; }
.faint { color: ${light.faint}; }
.lead { margin-bottom: 8px; break-after: avoid; }
.lead-verdict { margin-top: 20px; padding: 12px 16px; border-radius: 8px; background: ${light.sidebar}; }
.lead-verdict b { margin-right: 10px; font-size: 1.25em; }
.lead-verdict.good b { color: ${light.good}; }
.lead-verdict.fair { background: ${light.missingWash}; } .lead-verdict.fair b { color: ${light.missing}; }
.lead-verdict.poor { background: ${light.mismatchedWash}; } .lead-verdict.poor b { color: ${light.mismatched}; }
.figure { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.figures { display: flex; margin-top: 20px; padding: 14px 0; border: 1px solid ${light.line}; border-radius: 8px; }
.figures > div { flex: auto; padding: 0 14px; white-space: nowrap; }
.figures > div + div { border-left: 1px solid ${light.line}; }
.large { font-size: 1.8em; font-weight: 600; letter-spacing: -0.02em; }
.points { padding-left: 18px; }
.points li { margin: 3px 0; break-inside: avoid; }
.formula { margin-bottom: 8px; padding: 8px 12px; border-radius: 6px; background: ${light.page}; break-inside: avoid; break-after: avoid; }
.tag { padding: 1px 7px; border-radius: 9px; background: ${light.accentWash}; color: ${light.accent}; font-size: 0.82em; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 5px 8px; border-bottom: 1px solid ${light.line}; text-align: left; vertical-align: baseline; }
th { font-size: 0.88em; font-weight: 400; white-space: nowrap; }
tr { break-inside: avoid; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
td .bar { width: 130px; }
.verdict { white-space: nowrap; }
.passed { color: ${light.good}; }
.failed { color: ${light.mismatched}; font-weight: 600; }
.error { color: ${light.missing}; }
.finding { display: grid; grid-template-columns: 12em 1fr; gap: 10px; place-items: baseline start; padding: 7px 0; border-top: 1px solid ${light.line}; break-inside: avoid; }
.finding li > .muted { margin-left: 6px; }
.finding li { margin-top: 2px; list-style: none; }
.cards { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 10px; }
.card { padding: 10px 14px; border: 1px solid ${light.line}; border-radius: 8px; break-inside: avoid; }
.card header, .axis { display: flex; justify-content: space-between; gap: 10px; }
.axis { color: ${light.muted}; font-size: 0.8em; }
.histogram { display: block; width: 100%; margin-top: 8px; border-bottom: 1px solid ${light.lineStrong}; }
.ranking { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr) auto; gap: 1px 8px; align-items: center; }
.ranking > :nth-child(3n + 1) { overflow: hidden; text-overflow: ellipsis; }
.ranking code { white-space: pre; }
.ranking .bar { width: 100%; }
.chart { fill: ${light.chart}; }
.valid { fill: ${light.valid}; }
.mismatched { fill: ${light.mismatched}; }
.missing { fill: ${light.missingFill}; }
@media screen and (max-width: 640px) {
  .cards, .finding { grid-template-columns: minmax(0, 1fr); }
  .figures { flex-wrap: wrap; }
  section { overflow-x: auto; }
}
@page { margin: 16mm 15mm; @bottom-right { content: counter(page) ' of ' counter(pages); color: ${light.muted}; font: 8pt sans-serif; } }
@media print { body { max-width: none; padding: 0 1px; font-size: 9pt; } }
</style>`;
