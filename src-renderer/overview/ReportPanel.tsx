import { Button } from '@mantine/core';
import type { DatasetDetail } from '@shared/datasets/dataset';
import type { ImportNote, NotedLine } from '@shared/import/import';
import { counted, formatCount, shorten } from '@shared/wording';
import { ChevronRight, Download, Info } from 'lucide-react';
import { useState } from 'react';
import { Abridged } from '../components/Abridged';
import { Panel } from '../components/Panel';
import { useDataset } from '../datasets/context';
import { importOf } from '../datasets/deliveries';
import { saveFile } from '../files';
import { runJob } from '../state/jobs';
import classes from './overview.module.css';

const saveReport = ({ id, name }: DatasetDetail) =>
  saveFile(`${name} import report`, { name: 'CSV', extensions: ['csv'] }, async ({ path }) => {
    await runJob('imports.saveReport', { datasetId: id, path });
    return { holds: 'the report' };
  });

export function ReportPanel() {
  const dataset = useDataset();
  const { lines, notes } = dataset.profile.import;
  const rows = counted(importOf(dataset, dataset.version).countRows, 'row');
  return (
    <Panel title="Import report">
      <p>
        {lines
          ? `${rows} read from ${counted(lines.total, 'line')}: ${formatCount(lines.header)} header, ` +
            `${formatCount(lines.data)} data and ${formatCount(lines.skipped)} skipped.`
          : `${rows} read.`}
      </p>
      {notes.length === 0 && <p className="muted">Nothing had to be skipped or repaired.</p>}
      <Abridged items={notes} first={8}>
        {(shown) => (
          <ul className={classes.notes}>
            {shown.map((note, index) => (
              <Note key={index} note={note} />
            ))}
          </ul>
        )}
      </Abridged>
      {notes.some(({ action }) => action) && (
        <Button mt={10} display="block" leftSection={<Download />} onClick={() => saveReport(dataset)}>
          Save all skipped and repaired lines…
        </Button>
      )}
    </Panel>
  );
}

function Note({ note: { message, lines, count } }: { note: ImportNote }) {
  const [open, setOpen] = useState(false);
  if (!lines?.length) {
    return (
      <li className={classes.noteLine}>
        <Info />
        {message}
      </li>
    );
  }
  return (
    <li>
      <button type="button" className={classes.noteLine} aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        {message}
      </button>
      {open && <Lines lines={lines} />}
      {open && count > lines.length && (
        <p className="muted">These are the first {formatCount(lines.length)}. The saved report has them all.</p>
      )}
    </li>
  );
}

function Lines({ lines }: { lines: NotedLine[] }) {
  return (
    <div className={classes.lines} tabIndex={0}>
      <table className="code" aria-label="Line numbers and original text">
        <tbody>
          {lines.map(({ line, text }, index) => (
            <tr key={index}>
              <th scope="row">{line}</th>
              <td>{text === '' ? <i className="muted">empty line</i> : shorten(text, 2000)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
