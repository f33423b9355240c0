import { Tooltip } from '@mantine/core';
import type { Bin, Variable } from '@shared/columns/profile';
import { useCallback } from 'react';
import { LazyChart } from '../charts/LazyChart';
import { moveFocus } from '../components/focus';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import { showRows } from '../state/views';
import type { Palette } from '@shared/charts/palette';
import classes from './columns.module.css';
import { describeBin, histogramHeight, histogramOption, plot } from './histogram-option';

export function Histogram({ variable, bins, column }: { variable: Variable; bins: Bin[]; column: number }) {
  const { id } = useDataset();
  const option = useCallback((palette: Palette) => histogramOption(variable, bins, palette), [variable, bins]);
  const firstFilled = bins.findIndex(({ count }) => count > 0);
  const showRareValue = (_series: number, index: number) => showRows(id, { kind: 'rare', column, index });

  return (
    <section aria-label="Histogram" className={classes.histogram}>
      <h3>
        <Term of="histogram">Histogram</Term>
      </h3>
      <div style={{ position: 'relative' }}>
        <LazyChart height={histogramHeight} option={option} onPick={showRareValue} />
        {/* Buttons over the bars, so that the keyboard reaches each bin, and a low bar is as easy to hit as a tall one. */}
        <div
          className={classes.bins}
          style={plot}
          role="toolbar"
          aria-label="Bins"
          onKeyDown={(event) => moveFocus(event, { ArrowLeft: -1, ArrowRight: 1 })}
        >
          {bins.map((bin, index) =>
            bin.count === 0 ? (
              <span key={index} />
            ) : (
              <Tooltip key={index} label={describeBin(bin, variable.type)} openDelay={0}>
                <button
                  type="button"
                  tabIndex={index === firstFilled ? 0 : -1}
                  aria-label={describeBin(bin, variable.type)}
                  onClick={() => showRows(id, { kind: 'bin', column, index })}
                />
              </Tooltip>
            ),
          )}
        </div>
      </div>
    </section>
  );
}
