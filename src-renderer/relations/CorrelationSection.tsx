import {
  defaultColumns,
  methodLabels,
  relationLimits,
  type Relations,
  type Treatment,
} from '@shared/relations/relations';
import { counted } from '@shared/wording';
import { Grid3x3 } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { EmptyNotice, LoadingNotice } from '../components/Notice';
import { RunNotice } from '../components/RunNotice';
import { Segments } from '../components/Segments';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import { ColumnChooser } from './ColumnChooser';
import { HeatMap } from './HeatMap';
import { PairDialog } from './PairDialog';
import { PairList } from './PairList';
import classes from './relations.module.css';
import { allRows, RowChooser } from './RowChooser';
import { change, correlate, useRelationRun, useRelations, type CorrelationChoice } from './state';

const treatments: Treatment[] = ['number', 'category'];

export function CorrelationSection({ stored }: { stored: Relations }) {
  const { correlations } = stored;
  const dataset = useDataset();
  const { correlation: asked, pair } = useRelations();
  const run = useRelationRun('correlations', stored);
  const matrix = correlations?.matrices.find(({ method }) => method === asked?.method) ?? correlations?.matrices[0];
  const choice: CorrelationChoice =
    run && asked
      ? asked
      : {
          // Columns that were taken by default stay unnamed, so that the result still says how many were left out.
          columns: correlations?.countColumnsLeftOut ? undefined : correlations?.columns,
          method: matrix?.method ?? 'pearson',
          rows: correlations?.rows ?? allRows,
        };
  const columns = choice.columns ?? correlations?.columns ?? defaultColumns(dataset.profile.variables);
  const choose = (changed: Partial<CorrelationChoice>) => correlate(dataset, { ...choice, ...changed });

  const due = !run && (!correlations || correlations.stale) && columns.length >= 2;
  const start = useEffectEvent(() => choose({}));
  useEffect(() => {
    if (due) start();
  }, [due]);

  if (columns.length < 2)
    return (
      <EmptyNotice
        icon={Grid3x3}
        title="Nothing to correlate"
        message="It takes two columns of numbers, dates or categories. Identifiers and free text are left out."
      />
    );

  const open = (x: number, y: number) => change(dataset, { pair: [x, y] });
  const leftOut = run ? 0 : (correlations?.countColumnsLeftOut ?? 0);
  return (
    <>
      <div className={classes.toolbar}>
        <ColumnChooser
          chosen={columns}
          treatments={treatments}
          most={relationLimits.correlatedColumns}
          onChoose={(chosen) => choose({ columns: chosen })}
        />
        <RowChooser rows={choice.rows} onChoose={(rows) => choose({ rows })} />
        <Segments
          label="Method"
          options={methodLabels}
          value={choice.method}
          onChange={(method) => choose({ method })}
        />
        <p className={classes.aside}>
          {leftOut > 0 && `${counted(leftOut, 'more column')} can be chosen · `}
          <Term of={choice.method}>About {methodLabels[choice.method]}</Term>
        </p>
      </div>
      <div className={classes.body}>
        {run ? (
          <RunNotice run={run} doing="Correlating the columns" failed="The columns could not be correlated" />
        ) : !correlations || !matrix || due ? (
          <LoadingNotice label="Correlating the columns" />
        ) : (
          <>
            <HeatMap matrix={matrix} onOpen={open} />
            <PairList matrix={matrix} onOpen={open} />
            {pair && (
              <PairDialog
                correlations={correlations}
                matrix={matrix}
                pair={pair}
                onClose={() => change(dataset, { pair: undefined })}
              />
            )}
          </>
        )}
      </div>
    </>
  );
}
