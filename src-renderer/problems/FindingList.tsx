import { problemKinds, rowsOf, type Finding } from '@shared/problems/problems';
import { counted } from '@shared/wording';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Wrench } from 'lucide-react';
import { useEffect, useId, useRef, type KeyboardEvent } from 'react';
import { notifyFailure } from '../components/notify';
import { useDataset } from '../datasets/context';
import { showRows } from '../state/views';
import { call } from '../transport';
import classes from './problems.module.css';
import { changeReview, useReview } from './state';

const height = 54;

export function FindingList({ findings, open }: { findings: Finding[]; open: number }) {
  const { id: datasetId } = useDataset();
  const { refocus } = useReview(datasetId);
  const scroller = useRef<HTMLDivElement>(null);
  const prefix = useId();
  // eslint-disable-next-line react-hooks/incompatible-library -- The React compiler is not in use.
  const list = useVirtualizer({
    count: findings.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 8,
  });
  useEffect(() => list.scrollToIndex(open), [list, open]);
  useEffect(() => {
    if (!refocus) return;
    scroller.current?.focus();
    changeReview(datasetId, { refocus: false });
  }, [datasetId, refocus]);

  const choose = (place: number) => changeReview(datasetId, { open: { id: findings[place]!.id, place } });

  function move(event: KeyboardEvent) {
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
    const by = (moves as Record<string, number>)[event.key];
    if (!by) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(findings.length - 1, open + by)));
  }

  /** The list has only each finding's first suspects, so the rest are fetched. */
  async function showCells(findingId: string) {
    const whole = await call('problems.finding', { datasetId, findingId });
    showRows(datasetId, rowsOf(whole, whole.suspects));
  }

  return (
    <div
      ref={scroller}
      className={classes.findings}
      role="listbox"
      aria-label="Findings"
      aria-activedescendant={`${prefix}${open}`}
      tabIndex={0}
      onKeyDown={move}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { id, column, kind, countCells, countFixable } = findings[index]!;
          return (
            <div
              key={id}
              id={`${prefix}${index}`}
              role="option"
              aria-selected={index === open}
              aria-posinset={index + 1}
              aria-setsize={findings.length}
              style={{ top: start, height }}
              onClick={() => choose(index)}
            >
              <strong className="truncate">{column}</strong>
              {/* An option may hold no button. The keyboard finds the same link in the finding's detail. */}
              <span
                className="link figure"
                title="Show these rows"
                onClick={() => void showCells(id).catch(notifyFailure)}
              >
                {counted(countCells, 'cell')}
              </span>
              <span className="muted truncate">{problemKinds[kind]}</span>
              {countFixable > 0 && (
                <span className={classes.fixable}>
                  <Wrench size={11} /> {countFixable < countCells ? 'Partial fix' : 'Fix'}
                </span>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
