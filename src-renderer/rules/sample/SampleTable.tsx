import { useCallbackRef } from '@mantine/hooks';
import type { Misfit } from '@shared/rules/rule';
import { KeyRound, X } from 'lucide-react';
import { memo, type ClipboardEvent, type KeyboardEvent, type ReactNode } from 'react';
import { TypeIcon } from '../../components/TypeIcon';
import { columnTypeOf } from '../wording';
import { ResultCells, type Finding } from './ResultCells';
import classes from './sample.module.css';
import { labelOf, textIn, type Cells, type Expected, type Field } from './sheet';

interface Props {
  /** What one row is called. */
  noun: string;
  fields: Field[];
  rows: Cells[];
  misfits: Misfit[];
  /** Of the columns that show `findings`. */
  heads?: ReactNode;
  findings?: Finding[];
  onEdit: (row: number, cells: Cells) => void;
  onRemove: (row: number) => void;
  onExpect: (row: number, expected: Expected) => void;
  onAdd: () => void;
  onPaste: (text: string) => void;
}

export function SampleTable(props: Props) {
  const { noun, fields, rows, misfits, heads, findings, onAdd, onPaste } = props;
  const handlers = {
    onEdit: useCallbackRef(props.onEdit),
    onRemove: useCallbackRef(props.onRemove),
    onExpect: useCallbackRef(props.onExpect),
    onKey: useCallbackRef(move),
  };

  function paste(event: ClipboardEvent) {
    const text = event.clipboardData.getData('text/plain');
    if (!/[\t\r\n]/.test(text.replace(/[\r\n]+$/, ''))) return;
    event.preventDefault();
    onPaste(text);
  }

  function move(event: KeyboardEvent<HTMLInputElement>, row: number, column: number) {
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const body = event.currentTarget.closest('tbody')!;
    const adds = event.key === 'Enter' && row === rows.length - 1;
    if (adds) onAdd();
    // By then React has drawn the new row.
    queueMicrotask(() => body.rows[row + step]?.querySelectorAll('input')[adds ? 0 : column]?.focus());
  }

  return (
    <div className={classes.scroller}>
      <table className={classes.table} aria-label={`${noun}s`} onPaste={paste}>
        <thead>
          <tr>
            <td className={classes.number} />
            {fields.map((field) => (
              <th key={field.name} className={classes.field}>
                <span>
                  {field.isKey && <KeyRound size={13} />}
                  {field.dataType && <TypeIcon type={columnTypeOf[field.dataType]} />}
                  {labelOf(field)}
                </span>
              </th>
            ))}
            {heads}
            <td className={classes.remove} />
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <Row
              key={row}
              {...{ noun, fields, row, cells }}
              misfits={misfits.filter((misfit) => misfit.row === row)}
              finding={findings?.[row]}
              {...handlers}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface RowProps extends Pick<Props, 'noun' | 'fields' | 'misfits' | 'onEdit' | 'onRemove' | 'onExpect'> {
  row: number;
  cells: Cells;
  finding?: Finding;
  onKey: (event: KeyboardEvent<HTMLInputElement>, row: number, column: number) => void;
}

/** Every keystroke brings new results for all the rows, and only those that read differently are drawn again. */
const Row = memo(
  function Row({ noun, fields, row, cells, misfits, finding, onEdit, onRemove, onExpect, onKey }: RowProps) {
    return (
      <tr>
        <th scope="row" className={classes.number}>
          {row + 1}
        </th>
        {fields.map((field, column) => {
          const misfit = misfits.find((other) => other.name === field.name);
          return (
            <td key={field.name} className={classes.cell}>
              <input
                aria-label={`${labelOf(field)}, ${noun.toLowerCase()} ${row + 1}`}
                aria-invalid={misfit && true}
                title={misfit?.message}
                placeholder="missing"
                spellCheck={false}
                value={textIn(cells, field.name)}
                onChange={(event) => onEdit(row, { ...cells, [field.name]: event.currentTarget.value })}
                onKeyDown={(event) => onKey(event, row, column)}
              />
            </td>
          );
        })}
        {finding && (
          <ResultCells
            {...finding}
            row={row}
            misfit={misfits[0]?.message}
            onExpect={(expected) => onExpect(row, expected)}
          />
        )}
        <td className={classes.remove}>
          <button type="button" aria-label={`Remove ${noun.toLowerCase()} ${row + 1}`} onClick={() => onRemove(row)}>
            <X size={13} />
          </button>
        </td>
      </tr>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);
