import { formatCoefficient } from '@shared/charts/text';
import { measureLabel, type Correlation } from '@shared/relations/relations';
import { counted } from '@shared/wording';
import { useMemo, useState, type KeyboardEvent } from 'react';
import { matches, SearchBox } from '../components/SearchBox';
import { VirtualList } from '../components/VirtualList';
import { usePalette } from '../charts/usePalette';
import classes from './relations.module.css';

/** Strongest first, and those that are undefined last. */
function pairsOf({ variables, coefficients }: Correlation) {
  const pairs = coefficients.flatMap((row, y) =>
    row
      .slice(0, y)
      .map((value, x) => ({ key: `${x} ${y}`, label: `${variables[x]} and ${variables[y]}`, x, y, value })),
  );
  const strength = ({ value }: { value: number | null }) => (value === null ? -1 : Math.abs(value));
  return pairs.sort((a, b) => strength(b) - strength(a));
}

function stepBetweenPairs(event: KeyboardEvent<HTMLElement>) {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const item = event.currentTarget.closest('li')!;
  (event.key === 'ArrowDown' ? item.nextElementSibling : item.previousElementSibling)?.querySelector('button')?.focus();
}

export function PairList({ matrix, onOpen }: { matrix: Correlation; onOpen: (x: number, y: number) => void }) {
  const { variables, measures, counts, reasons, method } = matrix;
  const palette = usePalette();
  const [search, setSearch] = useState('');
  const pairs = useMemo(() => pairsOf(matrix), [matrix]);
  const found = useMemo(
    () => pairs.filter(({ x, y }) => matches(search, variables[x]!, variables[y]!)),
    [pairs, variables, search],
  );

  return (
    <section className={classes.pairs} aria-label="Strongest pairs">
      <header>
        <h2>Strongest pairs</h2>
        <SearchBox label="Find a pair" text={search} onChange={setSearch} />
      </header>
      <VirtualList label="Pairs" items={found} height={50} empty={<p className="muted">No pair matches.</p>}>
        {({ x, y, value, label }) => {
          const measure = measures[y]![x];
          const defined = value !== null && measure;
          const note = defined
            ? `${measureLabel(measure, method)} · ${counted(counts[y]![x]!, 'row')}`
            : reasons[y]![x];
          return (
            <button
              type="button"
              className={classes.pair}
              title={`${label}\n${note}`}
              onClick={() => onOpen(x, y)}
              onKeyDown={stepBetweenPairs}
            >
              <span className={classes.names}>
                <span className="truncate">{variables[x]}</span> <span className="muted">and</span>{' '}
                <span className="truncate">{variables[y]}</span>
              </span>{' '}
              <span className={defined ? 'figure' : 'figure muted'}>{defined ? formatCoefficient(value) : 'n/a'}</span>{' '}
              <small className="muted truncate">{note}</small>
              {defined && (
                <span className={classes.strength}>
                  <span
                    style={{
                      width: `${Math.abs(value) * 100}%`,
                      background: palette[measure !== 'coefficient' ? measure : value < 0 ? 'negative' : 'positive'],
                    }}
                  />
                </span>
              )}
            </button>
          );
        }}
      </VirtualList>
    </section>
  );
}
