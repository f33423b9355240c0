import { formatCoefficient } from '@shared/charts/text';
import { measureLabel, type Correlation, type Correlations } from '@shared/relations/relations';
import { counted, shorten } from '@shared/wording';
import { Dialog } from '../components/Dialog';
import { AnswerNotice } from '../components/Notice';
import { RowsLink } from '../components/RowsLink';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import { useAnswer } from '../state/answers';
import { CountsTable } from './CountsTable';
import { Groups } from './Groups';
import { PairScatter } from './PairScatter';
import classes from './relations.module.css';

interface Props {
  correlations: Correlations;
  matrix: Correlation;
  pair: [x: number, y: number];
  onClose: () => void;
}

/** The scatter plot, box plot or table of counts for one cell of the heat map. */
export function PairDialog({ correlations: { columns, rows }, matrix, pair: [x, y], onClose }: Props) {
  const { id: datasetId } = useDataset();
  const { variables, coefficients, measures, counts, reasons, method } = matrix;
  const [value, measure, count] = [coefficients[y]![x], measures[y]![x], counts[y]![x]!];
  const drawable = measure && count > 0;
  const asked = { datasetId, x: columns[x]!, y: columns[y]!, ...rows };
  const { value: detail, ...answer } = useAnswer('relations.pair', drawable ? asked : null);
  const title = `${shorten(variables[x]!, 60)} and ${shorten(variables[y]!, 60)}`;
  const others = detail && detail.kind !== 'scatter' ? detail.countOther : 0;

  return (
    <Dialog onClose={onClose} title={title} size={drawable ? 960 : 'md'} yOffset={24}>
      <p className={classes.finding}>
        {typeof value === 'number' && measure ? (
          <span>
            <Term of={measure === 'coefficient' ? method : measure}>{measureLabel(measure, method)}</Term>{' '}
            <strong>{formatCoefficient(value, 4)}</strong>
          </span>
        ) : (
          <span>
            <strong>Undefined.</strong> {reasons[y]![x]}
          </span>
        )}{' '}
        {detail && (
          <span className="muted">
            <RowsLink className="link" filter={detail.filters}>
              {counted(detail.count, 'row')}
            </RowsLink>{' '}
            with a value in both columns
            {detail.count < matrix.count && `, of ${counted(matrix.count, 'row')}`}
            {others > 0 && `. Not shown, but counted: ${counted(others, 'row')} in rarer categories.`}
          </span>
        )}
      </p>
      {drawable && (
        <div className={classes.detail} data-kind={detail?.kind}>
          {!detail ? (
            <AnswerNotice of="pair" answer={answer} />
          ) : detail.kind === 'scatter' ? (
            <PairScatter pair={detail} title={title} />
          ) : detail.kind === 'counts' ? (
            <CountsTable pair={detail} />
          ) : (
            <Groups pair={detail} title={title} />
          )}
        </div>
      )}
    </Dialog>
  );
}
