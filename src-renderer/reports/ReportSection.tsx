import { Checkbox } from '@mantine/core';
import { useState } from 'react';
import { DialogButton } from '../components/DialogButton';
import { FormDialog } from '../components/FormDialog';
import { Segments } from '../components/Segments';
import { ColumnsSelect } from '../datasets/ColumnsSelect';
import { useDataset } from '../datasets/context';
import { nameOfVersion } from '../datasets/deliveries';
import { host } from '../transport';
import { saveReport, type ReportFormat } from '../export/saving';

export function ReportSection() {
  return (
    <section aria-label="Report">
      <DialogButton dialog={(close) => <ReportDialog onClose={close} />}>Make a report…</DialogButton>
      <p>Scores, problems and charts, in one file to send on.</p>
    </section>
  );
}

const formats = { pdf: 'PDF', html: 'Web page (HTML)' };

function ReportDialog({ onClose }: { onClose: () => void }) {
  const dataset = useDataset();
  const inBrowser = Boolean(host.download);
  const [format, setFormat] = useState<ReportFormat>(inBrowser ? 'html' : 'pdf');
  const [showPersonalData, setShowPersonalData] = useState(false);
  const [more, setMore] = useState<number[]>([]);
  const unmarked = dataset.profile.variables.flatMap(({ name, personalData }, index) =>
    personalData ? [] : { value: index, label: name },
  );
  const personal = dataset.profile.variables.filter(({ personalData }) => personalData).map(({ name }) => name);
  const listed = `${personal.slice(0, 12).join(', ')}${personal.length > 12 ? ' and others' : ''}`;
  const columns = personal.length > 0 ? `the values of ${listed} are left out, and ` : '';
  const save = () => Promise.resolve(saveReport(dataset, { format, showPersonalData, alsoMask: more }));
  return (
    <FormDialog title="Make a report" action="Save the report…" onSubmit={save} onClose={onClose}>
      <p>
        It covers all rows of {nameOfVersion(dataset, dataset.version)}: the scores with their working,{' '}
        {dataset.version.analysis && 'the last run of the checks, '}the problems found, and every column.
      </p>
      {inBrowser ? (
        <p className="muted">It is one HTML file. For a PDF, open it and print it.</p>
      ) : (
        <Segments isField label="Report format" options={formats} value={format} onChange={setFormat} />
      )}
      <Checkbox
        label="Show personal data"
        description={`Otherwise ${columns}emails, phone numbers, names and the like are masked wherever they stand.`}
        checked={showPersonalData}
        onChange={(event) => setShowPersonalData(event.currentTarget.checked)}
      />
      <ColumnsSelect
        label="Also mask"
        placeholder="Other columns that name or describe people"
        disabled={showPersonalData}
        data={unmarked}
        value={more}
        onChange={setMore}
      />
    </FormDialog>
  );
}
