import { CloseButton, Input, TextInput } from '@mantine/core';
import { cellText } from '@shared/rules/rule';
import { useState } from 'react';
import { Abridged } from '../components/Abridged';
import { Table } from '../components/Table';
import classes from './dialog.module.css';

interface Props {
  label: string;
  columns: string[];
  /** No two rows may start with the same text. */
  unique?: boolean;
  initial: unknown;
  /** Undefined when nothing is left. */
  onChange: (value: string[][] | undefined) => void;
}

/** Each row has a text for each of the check's columns, and then what the first becomes. */
export function RowsField({ label, columns, unique, initial, onChange }: Props) {
  const [rows, setRows] = useState(() => cellText.array().array().safeParse(initial).data ?? []);
  const headings = [...(columns.length > 0 ? columns : ['']).map((name) => name || 'Text'), 'Becomes'];

  function change(next: string[][]) {
    setRows(next);
    const filled = next.filter((row) => row.some(Boolean));
    onChange(filled.length > 0 ? filled : undefined);
  }

  return (
    <Input.Wrapper className={classes.wide} label={label} labelElement="div">
      <Abridged items={rows} first={50}>
        {(shown) => (
          <Table
            label={label}
            headings={[...headings.map((heading) => ({ label: heading, className: 'truncate' })), { width: 30 }]}
          >
            {(shown.length === rows.length ? [...shown, []] : shown).map((row, index) => {
              const cells = headings.map((_, at) => row[at] ?? '');
              const repeated = Boolean(unique && row[0]) && rows.findIndex(([first]) => first === row[0]) < index;
              return (
                <tr key={index}>
                  {cells.map((cell, at) => (
                    <td key={at}>
                      <TextInput
                        ref={(input) =>
                          input?.setCustomValidity(repeated && at === 0 ? 'This value is already in the list.' : '')
                        }
                        error={repeated && at === 0}
                        my={3}
                        aria-label={`${headings[at]}, row ${index + 1}`}
                        value={cell}
                        onChange={(event) =>
                          change(rows.toSpliced(index, 1, cells.with(at, event.currentTarget.value)))
                        }
                      />
                    </td>
                  ))}
                  <td>
                    {index < rows.length && (
                      <CloseButton
                        size="sm"
                        aria-label={`Remove row ${index + 1}`}
                        onClick={() => change(rows.toSpliced(index, 1))}
                      />
                    )}
                  </td>
                </tr>
              );
            })}
          </Table>
        )}
      </Abridged>
    </Input.Wrapper>
  );
}
