import type { Preview } from '@shared/import/import';
import { counted } from '@shared/wording';
import { CellText } from '../components/CellText';
import classes from './import.module.css';

const mostRows = 50;
const mostColumns = 40;

type Shown = Pick<Preview, 'columns' | 'rows' | 'notes'>;

export function PreviewTable({ preview, stale = false }: { preview: Shown; stale?: boolean }) {
  const columns = preview.columns.slice(0, mostColumns);
  const rows = preview.rows.slice(0, mostRows);
  const width = counted(preview.columns.length, 'column');
  return (
    <>
      <div className={classes.preview} tabIndex={0} aria-busy={stale}>
        <table aria-label="Preview">
          <thead>
            <tr>
              <td />
              {columns.map((name, column) => (
                <th key={column} scope="col">
                  <CellText text={name} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                <th scope="row">{row + 1}</th>
                {columns.map((_, column) => (
                  <td key={column}>
                    <CellText text={cells[column] ?? ''} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className={classes.previewNotes}>
        <p>
          {rows.length === 0 ? 'No rows' : rows.length === 1 ? 'The first row' : `The first ${rows.length} rows`},{' '}
          {columns.length < preview.columns.length ? `and ${mostColumns} of ${width}` : `in ${width}`}.
        </p>
        {preview.notes.map(({ message }, index) => (
          <p key={index}>{message}</p>
        ))}
      </div>
    </>
  );
}
