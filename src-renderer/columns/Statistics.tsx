import { semanticTypes, type NumberStatistics, type Scalar, type Variable } from '@shared/columns/profile';
import { formatShare, formatValue, groupDigits } from '@shared/wording';
import type { ComponentProps, ReactNode } from 'react';
import { CellText } from '../components/CellText';
import { Fact, Facts } from '../components/Facts';
import { Dash } from '../components/Labels';
import { CountLink, RowsLink } from '../components/RowsLink';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import { typeTraits } from './column-types';
import { formatStatistic } from '../wording/numbers';
import classes from './columns.module.css';

type Counted = 'valid' | 'mismatched' | 'missing' | 'infinite' | 'distinct' | 'unique';

const numberStatistics: [keyof NumberStatistics, string][] = [
  ['q1', 'Lower quartile'],
  ['median', 'Median'],
  ['q3', 'Upper quartile'],
  ['mean', 'Mean'],
  ['stdDev', 'Standard deviation'],
  ['sum', 'Sum'],
  ['skewness', 'Skewness'],
  ['kurtosis', 'Kurtosis'],
];

export function Statistics({ variable, column }: { variable: Variable; column: number }) {
  const { countRows } = useDataset().profile;
  const { type, reading, semanticType } = variable;
  const numeric = typeTraits[type].family === 'number';

  const count = (kind: Counted, label: string, rows: number, tone?: 'missing' | 'mismatched') =>
    line(
      kind,
      label,
      <>
        {rows > 0 && <span className={classes.share}>{formatShare(rows / countRows)}</span>}
        <CountLink count={rows} filter={{ kind, column }} tone={tone} />
      </>,
    );
  const extreme = (value: Scalar | null) =>
    value !== null && (
      <RowsLink filter={{ kind: 'equals', column, value }} className={classes.extreme}>
        <CellText text={numeric ? groupDigits(String(value)) : formatValue(value, type)} />
      </RowsLink>
    );
  const length = (characters: number | null) =>
    characters !== null && <CountLink count={characters} filter={{ kind: 'length', column, length: characters }} />;
  const statistic = (value: number | string | null, unit = '') =>
    value !== null && (
      <span title={String(value)} className={value === 0 ? 'faint' : undefined}>
        {formatStatistic(value) + unit}
      </span>
    );

  return (
    <section aria-label="Statistics" className={classes.statistics}>
      <h3>Statistics</h3>
      <Facts>
        {count('valid', 'Valid', variable.countValid)}
        {count('mismatched', 'Mismatched', variable.countMismatched, 'mismatched')}
        {count('missing', 'Missing', variable.countMissing, 'missing')}
        {variable.countInfinite > 0 && count('infinite', 'Infinite', variable.countInfinite)}
        {count('distinct', 'Distinct', variable.countDistinct)}
        {count('unique', 'Unique', variable.countUnique)}
      </Facts>
      <Facts>
        {line('min', 'Minimum', extreme(variable.min))}
        {line('max', 'Maximum', extreme(variable.max))}
        {numeric && numberStatistics.map(([name, label]) => line(name, label, statistic(variable[name])))}
      </Facts>
      <Facts>
        {line('minLength', 'Shortest', length(variable.minLength))}
        {line('maxLength', 'Longest', length(variable.maxLength))}
        {line('entropy', 'Entropy', statistic(variable.entropy, ' bits'))}
        {semanticType && <Fact label="Holds">{semanticTypes[semanticType].label}</Fact>}
        {variable.personalData && <Fact label="Personal data">Yes</Fact>}
        {reading.currency && <Fact label="Currency">{reading.currency}</Fact>}
        {reading.zoned && <Fact label="Time zone">Given in UTC</Fact>}
        {reading.markers.length > 0 && <Fact label="Read as missing">{reading.markers.join(', ')}</Fact>}
      </Facts>
    </section>
  );
}

function line(term: ComponentProps<typeof Term>['of'], label: string, value: ReactNode) {
  return (
    <Fact key={term} label={<Term of={term}>{label}</Term>}>
      {value || <Dash />}
    </Fact>
  );
}
