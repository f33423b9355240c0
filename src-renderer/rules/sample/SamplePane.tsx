import type { Misfit } from '@shared/rules/rule';
import { Braces, CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Callout } from '../../components/Banner';
import { LinkButton } from '../../components/LinkButton';
import { useListedDataset } from '../../state/workspace';
import classes from './sample.module.css';
import { SampleRows } from './SampleRows';
import type { Shape, Sheet } from './sheet';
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
  const like = useListedDataset(sheet.like?.datasetId);
  const misfitsIn = (part: Misfit['part']) => test?.misfits.filter((misfit) => misfit.part === part) ?? [];
  const misfits = misfitsIn('records');
  const tables = { shape, sheet, onChange };

  const findings = sheet.records.map((_, row) => ({
    found: test?.results[row],
    expected: expects ? (sheet.expected[row] ?? null) : undefined,
    shape: { conditions: shape.conditions, outputs: shape.outputs },
  }));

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
      <SampleRows {...tables} part="records" misfits={misfits} heads={heads} findings={findings} />
      {sheet.like && (
        <p className="muted">
          Numbers, dates and missing values are read as in {like?.name ?? 'a dataset that is gone'}.{' '}
          <LinkButton onClick={() => onChange({ ...sheet, like: undefined })}>Read them as typed</LinkButton>
        </p>
      )}
      {sheet.join && <SampleRows {...tables} part="joinedRecords" misfits={misfitsIn('joinedRecords')} />}
      {misfitsIn('joinedRecords').map(({ row, name, message }) => (
        <Callout key={`${row} ${name}`} tone="fair" icon={TriangleAlert}>
          <p>
            Joined row {row! + 1}: {message}
          </p>
        </Callout>
      ))}
      <div className={classes.refusals}>
        {failure && (
          <Callout role="alert" tone="quiet" icon={CircleAlert}>
            <p>{failure}</p>
          </Callout>
        )}
        {test && test.problems.length > 0 && (
          <Callout role="status" tone="poor" icon={Braces}>
            <p>
              <strong>The rule does not compile,</strong> so no row was tested. See{' '}
              {test.problems.map(({ part, index }) => `“${shape[part][index]}”`).join(', ')}.
            </p>
          </Callout>
        )}
      </div>
    </div>
  );
}
