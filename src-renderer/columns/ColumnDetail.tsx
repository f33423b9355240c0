import type { Variable } from '@shared/columns/profile';
import { formatValue } from '@shared/wording';
import { memo } from 'react';
import { ColumnQuestion } from './ColumnQuestion';
import classes from './columns.module.css';
import { ColumnSettingsForm } from './ColumnSettingsForm';
import { Frequencies } from './Frequencies';
import { Histogram } from './Histogram';
import { Statistics } from './Statistics';

export const ColumnDetail = memo(function ColumnDetail({ variable, column }: { variable: Variable; column: number }) {
  const { name, type, question, histogram, topValues, topMismatched, patterns } = variable;
  return (
    <div className={classes.detail}>
      {question && <ColumnQuestion name={name} question={question} />}
      <div className={classes.measures}>
        <Statistics variable={variable} column={column} />
        <div className={classes.shapes}>
          {histogram && histogram.length > 0 && <Histogram variable={variable} bins={histogram} column={column} />}
          <Frequencies
            title="Top values"
            term="topValues"
            items={topValues.map(({ value, count }) => ({
              text: formatValue(value, type),
              count,
              filter: { kind: 'equals', column, value },
            }))}
          />
          <Frequencies
            title="Mismatched cells"
            term="mismatched"
            items={topMismatched.map(({ value, count }) => ({
              text: value,
              count,
              filter: { kind: 'text', column, text: value },
            }))}
          />
          <Frequencies
            title="Patterns"
            term="patterns"
            items={patterns.map(({ pattern, count, example }) => ({
              text: pattern,
              example,
              count,
              filter: { kind: 'pattern', column, pattern },
            }))}
          />
        </div>
      </div>
      <ColumnSettingsForm variable={variable} column={column} />
    </div>
  );
});
