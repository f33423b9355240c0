import type { ChangedRows, Comparison, RowChangeKind } from '@shared/compare/comparison';
import { formatCount } from '@shared/wording';
import { useState, type ReactNode } from 'react';
import { CellText } from '../components/CellText';
import { AnswerNotice } from '../components/Notice';
import { Pager } from '../components/Pager';
import { Table } from '../components/Table';
import { useAnswer } from '../state/answers';
import classes from './compare.module.css';
import type { Sides } from './state';

const pageRows = 25;
const mostColumns = 60;

interface Props {
  sides: Sides;
  kind: RowChangeKind;
  column?: string;
  matching: Pick<Comparison['rows'], 'matchedBy' | 'key'>;
  /** Controls for the bar above the rows. */
  children: ReactNode;
}

export function RowPages({ sides, kind, column, matching: { matchedBy, key: keyColumns }, children }: Props) {
  const [{ offset, of }, turn] = useState({ offset: 0, of: '' });
  const list = `${kind} ${column}`;
  if (of !== list) turn({ offset: 0, of: list });
  const { value, ...answer } = useAnswer(
    'comparisons.rows',
    { ...sides, kind, column, offset, limit: pageRows },
    { dependsOn: [matchedBy, keyColumns] },
  );
  return (
    <div className={classes.pages}>
      <div className={classes.bar}>
        {children}
        <Pager offset={offset} limit={pageRows} total={value?.total ?? 0} onChange={(to) => turn({ offset: to, of })} />
      </div>
      {value ? (
        <RowTable page={value} keyColumns={keyColumns} stale={answer.stale} />
      ) : (
        <AnswerNotice of="rows" answer={answer} />
      )}
    </div>
  );
}

const Cell = ({ text }: { text: string }) => (text === '' ? <i className="muted">blank</i> : <CellText text={text} />);

function RowTable({ page, keyColumns, stale }: { page: ChangedRows; keyColumns: string[]; stale: boolean }) {
  const { columns, rows } = page;
  // The key and what changed come first, so that neither needs a scroll.
  const changed = new Set(rows.flatMap((row) => row.changed));
  const rank = (index: number) => (keyColumns.includes(columns[index]!) ? 0 : changed.has(index) ? 1 : 2);
  const shown = [...columns.keys()].sort((a, b) => rank(a) - rank(b)).slice(0, mostColumns);
  return (
    <>
      <div className={classes.rows} tabIndex={0} aria-busy={stale}>
        <Table
          label="Rows that differ"
          headings={[{ label: 'Row', figure: true }, ...shown.map((index) => columns[index]!)]}
        >
          {rows.map((row) => (
            <tr key={`${row.oldRow} ${row.newRow}`}>
              <th scope="row" className="figure muted">
                {[...new Set([row.oldRow, row.newRow])].filter(Boolean).join(' → ')}
              </th>
              {shown.map((index) => (
                <td key={index}>
                  {row.changed.includes(index) ? (
                    <>
                      <del>
                        <Cell text={row.old![index]!} />
                      </del>{' '}
                      →{' '}
                      <ins>
                        <Cell text={row.new![index]!} />
                      </ins>
                    </>
                  ) : (
                    <CellText text={(row.new ?? row.old)![index]!} />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
      {columns.length > mostColumns && (
        <p className="muted">
          These are {mostColumns} of {formatCount(columns.length)} columns.
        </p>
      )}
    </>
  );
}
