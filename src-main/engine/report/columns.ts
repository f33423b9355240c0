import { contentsOf } from '@shared/compare/comparison';
import { semanticTypes, type Variable } from '@shared/columns/profile';
import { counted, formatCount, formatValue, roundStatistic, shorten } from '@shared/wording';
import { isText } from '../values/value';
import { bar, histogram } from './charts';
import { cellText, score } from './figures';
import { markup, type Content, type Html } from './html';
import { shown, type ReportContents } from './contents';

const valuesShown = 5;

function ranking(title: string, entries: { text: string; count: number }[]): Html {
  const most = entries[0]?.count ?? 1;
  const lines = entries
    .slice(0, valuesShown)
    .map(
      ({ text, count }) =>
        markup`<span>${cellText(text, 40)}</span>${bar(counted(count, 'row'), [['chart', count / most]])}<span class="figure">${formatCount(count)}</span>`,
    );
  return markup`<h4>${title}</h4><div class="ranking">${lines}</div>`;
}

function chartOf(variable: Variable): Content {
  const { histogram: bins, topValues, patterns, type } = variable;
  if (bins?.length && variable.countDistinct > valuesShown) return histogram(variable, bins);
  const values = topValues.map(({ value, count }) => ({ text: formatValue(value, type), count }));
  if ((values[0]?.count ?? 0) > 1 || (values.length > 0 && patterns.length === 0))
    return ranking('Commonest values', values);
  const shapes = patterns.map(({ pattern, count }) => ({ text: pattern, count }));
  return shapes.length > 0 && ranking('Commonest patterns', shapes);
}

function card(variable: Variable, masked: boolean): Html {
  const { name, type, semanticType, personalData, min, max, mean, median, topMismatched } = variable;
  const facts = [
    !isText(type) &&
      type !== 'boolean' &&
      min !== null &&
      max !== null &&
      `From ${formatValue(min, type)} to ${formatValue(max, type)}`,
    median !== null && `median ${roundStatistic(median)}`,
    mean !== null && `mean ${roundStatistic(mean)}`,
  ];
  const mismatched = topMismatched.slice(0, 3).map(({ value }) => markup` ${cellText(value, 24)}`);
  return markup`<article class="card">
<header><h3>${shorten(name, 120)}</h3><span class="figure muted">Score ${score(variable.score)}</span></header>
<p class="muted">${semanticType ? semanticTypes[semanticType].label : `Holds ${contentsOf[type]}`}, ${formatCount(variable.countDistinct)} different${personalData && markup` <span class="tag">${masked ? 'Personal data, masked' : 'Personal data'}</span>`}</p>
<p>${facts.filter(Boolean).join(' · ')}</p>
${chartOf(variable)}${mismatched.length > 0 && markup`<p>Mismatched:${mismatched}</p>`}
</article>\n`;
}

export function columnsSection({ profile: { variables, countRows }, masked }: ReportContents): Content {
  if (countRows === 0) return null;
  const some =
    variables.length > shown.columns && ` These are the first ${shown.columns} of ${formatCount(variables.length)}.`;
  return markup`<section><h2>Columns</h2>
<p class="muted lead">In a pattern, <code>9</code> is a digit, <code>A</code> a capital and <code>a</code> a run of other letters. Means and medians are rounded.${some}</p>
<div class="cards">${variables.slice(0, shown.columns).map((variable) => card(variable, masked))}</div></section>`;
}
