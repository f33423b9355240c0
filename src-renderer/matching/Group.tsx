import { ActionIcon, Radio } from '@mantine/core';
import type { MatchedGroup } from '@shared/matching/matching';
import { counted, formatCount } from '@shared/wording';
import { Undo2, Unlink } from 'lucide-react';
import { LinkButton } from '../components/LinkButton';
import { MarkedText } from '../problems/MarkedText';
import { countRemovedBy, toggleRow, type Decision } from './decisions';
import classes from './fuzzy.module.css';

/** Rounded down, since a model is never certain. */
const formatProbability = (probability: number) => `${Math.min(99, Math.floor(probability * 100))}%`;

interface Props {
  group: MatchedGroup;
  /** The indexes of the columns to show. */
  columns: number[];
  decision: Decision;
  onDecide: (decision: Decision) => void;
  onOpen: () => void;
}

/** The rows of a group, with the cells marked that differ from the row to keep. */
export function Group({ group, columns, decision, onDecide, onOpen }: Props) {
  const { id, size, rows, probability } = group;
  const { survivor, rejected, rejectedRows } = decision;
  const kept = rows.find(({ row }) => row === survivor)!;
  const removed = countRemovedBy(decision);
  return (
    <tbody aria-label={`Group of row ${id}`}>
      <tr className={classes.heading}>
        <td colSpan={columns.length + 1}>
          <div>
            <LinkButton title="Show these rows" onClick={onOpen}>
              {counted(size, 'row')}
            </LinkButton>
            <span className="muted">
              {formatProbability(probability)} likely ·{' '}
              {removed === 0 ? 'all stay' : `${formatCount(removed)} to remove`}
              {size > rows.length && `, of which ${formatCount(size - rows.length)} are not listed`}
            </span>
            <LinkButton onClick={() => onDecide({ ...decision, rejected: !rejected })}>
              {rejected ? 'Mark as duplicates' : 'Mark as not duplicates'}
            </LinkButton>
          </div>
        </td>
      </tr>
      {rows.map(({ row, cells }) => {
        const apart = rejectedRows.includes(row);
        const fate = rejected || apart ? 'Stays' : row === survivor ? 'Keep' : 'Remove';
        const toggle = apart ? `Put row ${row} back in the group` : `Row ${row} is no duplicate`;
        return (
          <tr key={row} data-fate={fate}>
            <th scope="row">
              <div className={classes.fate}>
                <Radio
                  size="xs"
                  name={`survivor-${id}`}
                  aria-label={`Keep row ${row}`}
                  disabled={fate === 'Stays'}
                  checked={fate === 'Keep'}
                  onChange={() => onDecide({ ...decision, survivor: row })}
                />
                <span>{fate}</span>
                <span className="figure muted">{formatCount(row)}</span>
                <ActionIcon
                  size="sm"
                  aria-label={toggle}
                  title={toggle}
                  disabled={rejected || (!apart && rejectedRows.length === rows.length - 1)}
                  onClick={() => onDecide(toggleRow(decision, group, row))}
                >
                  {apart ? <Undo2 size={13} /> : <Unlink size={13} />}
                </ActionIcon>
              </div>
            </th>
            {columns.map((column) => {
              const text = cells[column]!;
              const other = rejected ? text : kept.cells[column]!;
              return (
                <td key={column} data-differs={text !== other || undefined}>
                  <div>{(text || other) && <MarkedText text={text} other={other} tone="other" />}</div>
                </td>
              );
            })}
          </tr>
        );
      })}
    </tbody>
  );
}
