import type { Analysis } from '@shared/checks/analysis';
import { formatPosition } from '@shared/charts/text';
import type { Scalar, Variable } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import { counted, formatCount, formatValue, quoted, shorten } from '@shared/wording';
import { columnOf } from '../state/views';
import { describeOutcomes } from '../checks/wording';
import { typeTraits } from '../columns/column-types';
import { formatBin } from '../wording/bins';

/** A filter in words, such as "email is missing". */
export function describeFilter(filter: RowFilter, variables: Variable[], analysis?: Analysis): string {
  const variable = variables[columnOf(filter) ?? -1];
  const name = variable ? shorten(variable.name, 60) : 'Any column';
  const type = variable?.type ?? 'string';
  const show = (value: Scalar) => (type === 'string' ? quoted(String(value)) : formatValue(value, type));
  const within = (columns?: number[]) =>
    columns ? ` in ${shorten(columns.map((column) => variables[column]?.name).join(', '), 80)}` : '';

  switch (filter.kind) {
    case 'valid':
    case 'missing':
    case 'infinite':
      return `${name} is ${filter.kind}`;
    case 'mismatched':
      return `${name} is not ${typeTraits[type].noun}`;
    case 'distinct':
      return `First row of each value of ${name}`;
    case 'unique':
      return `${name} occurs only once`;
    case 'repeated':
      return `${name} occurs more than once`;
    case 'good':
      return `${name} counts towards the score`;
    case 'bad':
      return `${name} counts against the score`;
    case 'equals':
      return `${name} is ${show(filter.value)}`;
    case 'text':
      return `${name} is exactly ${quoted(filter.text)}`;
    case 'contains':
      return `${name} contains ${quoted(filter.text)}`;
    case 'range': {
      const { min, max } = filter;
      if (min === undefined) return max === undefined ? `${name} has a value` : `${name} is at most ${show(max)}`;
      return max === undefined ? `${name} is at least ${show(min)}` : `${name} is from ${show(min)} to ${show(max)}`;
    }
    case 'bin': {
      const bin = variable?.histogram?.[filter.index];
      return `${name} is ${bin ? formatBin(bin, type) : `in bin ${filter.index + 1}`}`;
    }
    case 'rare':
      return `${name} is ${show(variable?.rareValues[filter.index] ?? 'a rare value')}`;
    case 'pattern':
      return `${name} has the pattern ${quoted(filter.pattern)}`;
    case 'length':
      return `${name} is ${counted(filter.length, 'character')} long`;
    case 'anyMissing':
      return 'Has a missing cell';
    case 'anyMismatched':
      return 'Has a mismatched cell';
    case 'duplicateRows':
      return `Repeats an earlier row${within(filter.columns)}`;
    case 'duplicateGroups':
      return `Is the same as another row${within(filter.columns)}`;
    case 'cells': {
      const names = filter.columns.map((column) => shorten(variables[column]?.name ?? '', 60));
      const [only, ...more] = filter.texts;
      if (!only || more.length > 0) return `${names[0]} is one of ${counted(filter.texts.length, 'suspect')}`;
      return only.map((text, place) => `${names[place]} is ${text ? `exactly ${quoted(text)}` : 'blank'}`).join(', ');
    }
    case 'rows': {
      const { rows } = filter;
      if (rows.length > 5) return counted(rows.length, 'chosen row');
      return `${rows.length === 1 ? 'Row' : 'Rows'} ${rows.map(formatCount).join(', ')}`;
    }
    case 'span':
      return `Rows ${formatCount(filter.first)} to ${formatCount(filter.last)}`;
    case 'complete':
      return `Has values${within(filter.columns)}`;
    case 'incomplete':
      return `Lacks a value${within(filter.columns)}`;
    case 'region':
      return [filter.x, filter.y]
        .map(({ column, min, max }) => {
          const { name = '', type = 'number' } = variables[column] ?? {};
          return `${shorten(name, 60)} is about ${formatPosition(min, type)} to ${formatPosition(max, type)}`;
        })
        .join(', ');
    case 'cluster':
      return `Is in cluster ${filter.cluster + 1} of ${filter.model.centres.length}`;
    case 'failing':
      if (filter.check === undefined) return 'Fails any check';
      return `Fails: ${analysis?.checks[filter.check]?.title ?? 'a check'}`;
    case 'outcome': {
      const check = analysis?.checks[filter.check];
      if (!check) return 'Has an outcome of a check';
      return `${check.title}: ${describeOutcomes(filter.outcomes.flatMap((index) => check.outcomes[index] ?? []))}`;
    }
  }
}
