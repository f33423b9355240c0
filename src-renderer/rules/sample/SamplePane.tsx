import type { Misfit } from '@shared/rule';
import { Braces, CircleAlert, EqualNot, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWorkspace } from '../../state/workspace';
import { dash } from '../../wording/numbers';
import { resultLabels } from '../wording';
import { Outcome } from './Outcome';
import classes from './sample.module.css';
import { SampleRows } from './SampleRows';
import { expecting, mismatchOf, withExpected, type Expected, type Shape, type Sheet } from './sheet';
import type { Trial } from './useTrial';

interface Props {
  shape: Shape;
  sheet: Sheet;
  trial: Trial;
  /** Lets each row say what is expected of it. */
  expects?: boolean;
  /** A field for each parameter. */
  parameters: ReactNode[];
  onChange: (sheet: Sheet) => void;
}

export function SamplePane({ shape, sheet, trial: { test, failure, stale }, expects, parameters, onChange }: Props) {
  const like = useWorkspace(({ datasets }) => datasets?.find(({ id }) => id === sheet.like?.datasetId));
  const misfitsIn = (part: Misfit['part']) => test?.misfits.filter((misfit) => misfit.part === part) ?? [];
  const misfits = misfitsIn('records');
  const tables = { shape, sheet, onChange };

  function cellsOf(row: number) {
    const found = test?.results[row];
    const mismatch = found && mismatchOf(sheet.expected[row], found);
    const expect = (expected: Expected) => onChange(withExpected(sheet, row, expected));
    return (
      <>
        <td className={classes.found} aria-label={`Outcome of row ${row + 1}`}>
          {found ? (
            <Outcome found={found} shape={shape} misfit={misfits.find((misfit) => misfit.row === row)?.message} />
          ) : (
            <span className="faint">{dash}</span>
          )}
          {mismatch && (
            <p className={classes.mismatch}>
              <EqualNot size={13} /> {mismatch}.{' '}
              <button type="button" className="link" onClick={() => expect(expecting(found))}>
                Accept
              </button>
            </p>
          )}
        </td>
        {expects && (
          <td className={classes.expected} data-mismatch={mismatch && ''}>
            <select
              aria-label={`Expected of row ${row + 1}`}
              value={sheet.expected[row]?.result ?? ''}
              onChange={({ currentTarget: { value } }) =>
                expect(value === 'VALID' || value === 'INVALID' ? { result: value } : null)
              }
            >
              <option value="">{dash}</option>
              <option value="VALID">{resultLabels.VALID}</option>
              <option value="INVALID">{resultLabels.INVALID}</option>
            </select>
          </td>
        )}
      </>
    );
  }

  const heads = (
    <>
      <th className={classes.found}>Outcome</th>
      {expects && <th className={classes.expected}>Expected</th>}
    </>
  );
  return (
    <div className={classes.pane} aria-busy={stale}>
      {parameters.length > 0 && (
        <section aria-label="Parameter values">
          <header className={classes.header}>
            <h2>Parameter values</h2>
          </header>
          <div className={classes.parameters}>{parameters}</div>
        </section>
      )}
      <SampleRows {...tables} part="records" misfits={misfits} heads={heads} cellsOf={cellsOf} />
      {failure && (
        <p role="alert" className={classes.notice}>
          <CircleAlert size={15} />
          {failure}
        </p>
      )}
      {test && test.problems.length > 0 && (
        <p role="status" className={classes.notice} data-tone="problem">
          <Braces size={15} />
          <span>
            <strong>The rule does not compile,</strong> so no row was tested. See{' '}
            {test.problems.map(({ part, index }) => `“${shape[part][index]}”`).join(', ')}.
          </span>
        </p>
      )}
      {sheet.like && (
        <p className="muted">
          Numbers, dates and missing values are read as in {like?.name ?? 'a dataset that is gone'}.{' '}
          <button type="button" className="link" onClick={() => onChange({ ...sheet, like: undefined })}>
            Read them as typed
          </button>
        </p>
      )}
      {sheet.join && <SampleRows {...tables} part="joinedRecords" misfits={misfitsIn('joinedRecords')} />}
      {misfitsIn('joinedRecords').map(({ row, name, message }) => (
        <p key={`${row} ${name}`} className={classes.notice} data-tone="misfit">
          <TriangleAlert size={15} />
          Joined row {row! + 1}: {message}
        </p>
      ))}
    </div>
  );
}
