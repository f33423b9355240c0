import { Checkbox, TextInput } from '@mantine/core';
import { formatCount } from '@shared/wording';
import { GripVertical } from 'lucide-react';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { LinkButton } from '../components/LinkButton';
import { VirtualList } from '../components/VirtualList';
import { changeDraft, useExportDraft, type Choice } from './draft';
import classes from './export.module.css';

export function ColumnPicker({ datasetId, choices }: { datasetId: string; choices: Choice[] }) {
  const { included, names } = useExportDraft(datasetId);
  const [dragged, setDragged] = useState<number | null>(null);
  const [over, setOver] = useState<number | null>(null);
  const count = choices.filter((choice) => choice.included).length;

  const include = (some: Choice[], on: boolean) =>
    changeDraft(datasetId, { included: { ...included, ...Object.fromEntries(some.map(({ key }) => [key, on])) } });

  function move(from: number, to: number) {
    const keys = choices.map(({ key }) => key);
    if (keys[to]) changeDraft(datasetId, { order: keys.toSpliced(from, 1).toSpliced(to, 0, keys[from]!) });
  }

  return (
    <section className={classes.picker} aria-label="Columns to export">
      <header>
        <Checkbox
          aria-label="Include every column"
          checked={count === choices.length}
          indeterminate={count > 0 && count < choices.length}
          onChange={() => include(choices, count < choices.length)}
        />
        <h2>Columns</h2>
        <span className="muted">
          {formatCount(count)} of {formatCount(choices.length)}
        </span>
        <LinkButton onClick={() => changeDraft(datasetId, { order: [], included: {}, names: {} })}>Reset</LinkButton>
      </header>
      <VirtualList label="Columns" items={choices} height={32}>
        {(choice, index) => (
          <div
            className={classes.choice}
            data-included={choice.included}
            data-drop={
              dragged === null || over !== index || dragged === index ? undefined : dragged < index ? 'below' : 'above'
            }
            onDragOver={(event) => {
              if (dragged === null) return;
              event.preventDefault();
              setOver(index);
            }}
            onDrop={() => dragged !== null && move(dragged, index)}
          >
            <Checkbox
              aria-label={`Include ${choice.label}`}
              checked={choice.included}
              onChange={(event) => include([choice], event.currentTarget.checked)}
            />
            <div>
              <TextInput
                aria-label={`Name of ${choice.label}`}
                title="Type another name to rename it"
                placeholder={choice.label}
                maxLength={1000}
                value={names[choice.key] ?? choice.label}
                onChange={(event) =>
                  changeDraft(datasetId, { names: { ...names, [choice.key]: event.currentTarget.value } })
                }
              />
              {(choice.origin ?? (names[choice.key] && names[choice.key] !== choice.label)) && (
                <p className="muted truncate" title={choice.label}>
                  {choice.origin ?? `Was ${choice.label}`}
                </p>
              )}
            </div>
            <button
              type="button"
              draggable
              aria-label={`Move ${choice.label}`}
              title="Drag, or use the up and down arrows"
              onDragStart={(event) => {
                event.dataTransfer.setDragImage(event.currentTarget.parentElement!, 280, 16);
                setDragged(index);
              }}
              onDragEnd={() => setDragged(null)}
              onKeyDown={(event) => {
                const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
                if (!step) return;
                event.preventDefault();
                const handle = event.currentTarget;
                flushSync(() => move(index, index + step));
                handle.focus();
                handle.scrollIntoView({ block: 'nearest' });
              }}
            >
              <GripVertical />
            </button>
          </div>
        )}
      </VirtualList>
    </section>
  );
}
