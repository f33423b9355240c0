import { ActionIcon } from '@mantine/core';
import { formatCoverage } from '@shared/datastores/datastore';
import type { OperationDetail, TableResult } from '@shared/operations/operation';
import { formatCount } from '@shared/wording';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Abridged } from '../components/Abridged';
import { Badge, Dash } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { Score } from '../components/Score';
import { AbridgedTable } from '../components/Table';
import { TypeIcon } from '../components/TypeIcon';
import { useAnswer } from '../state/answers';
import { showDataset, type View } from '../state/views';
import { useListedDataset } from '../state/workspace';
import { dash } from '../wording/numbers';
import { shownStatusOf, Status } from '../activity/Status';
import classes from './operations.module.css';

const severityOf = ({ status, checksFailed }: TableResult) =>
  status === 'failure' ? 3 : checksFailed > 0 ? 2 : Number(status === 'warning');

export function Results({ operation: { results, settings } }: { operation: OperationDetail }) {
  const scan = settings.type === 'scan';
  const figures = ['Rows', 'Of the source', 'Columns', scan ? 'Checks failed' : 'Checks inferred'];
  if (results.length === 0) return <p className="muted">No dataset has been read.</p>;
  return (
    <AbridgedTable
      label="Results"
      className={classes.results}
      headings={[
        'Dataset',
        { label: 'Status', width: 132 },
        ...figures.map((label) => ({ label, width: 105, figure: true })),
      ]}
      items={results.toSorted((a, b) => severityOf(b) - severityOf(a))}
      first={10}
    >
      {(result) => <Result key={result.table} result={result} scan={scan} />}
    </AbridgedTable>
  );
}

function Result({ result, scan }: { result: TableResult; scan: boolean }) {
  const { table, status, message, portion, analysisId } = result;
  const [open, setOpen] = useState(false);
  const dataset = useListedDataset(result.datasetId);
  const read = result.versionId !== null;
  const figure = (text: string) => (read ? text : <Dash />);
  const checks = scan && !analysisId ? dash : formatCount(scan ? result.checksFailed : result.checksSynchronised);
  const checksView: Partial<View> = analysisId
    ? { tab: 'checks', checkSection: 'history', openRun: analysisId }
    : { tab: 'checks' };

  return (
    <>
      <tr>
        <td>
          <div className={classes.table}>
            {dataset ? (
              <>
                <ActionIcon
                  size={20}
                  aria-label={`Columns of ${table}`}
                  aria-expanded={open}
                  onClick={() => setOpen(!open)}
                >
                  {open ? <ChevronDown /> : <ChevronRight />}
                </ActionIcon>
                <LinkButton className="link truncate" onClick={() => showDataset(dataset.id, { tab: 'overview' })}>
                  {table}
                </LinkButton>
              </>
            ) : (
              <span className="truncate">{table}</span>
            )}
            {result.unchanged && <Badge tone="quiet">Unchanged</Badge>}
            {read && !dataset && status === 'success' && <Badge tone="quiet">Deleted since</Badge>}
            {read && dataset && dataset.version.id !== result.versionId && (
              <Badge tone="quiet">Opens another version</Badge>
            )}
          </div>
          {message && <p className="muted">{message}</p>}
        </td>
        <td>
          <Status status={shownStatusOf(result, scan)} />
        </td>
        <td className="figure">{figure(formatCount(result.records))}</td>
        <td className="figure" title={portion?.description}>
          {figure(formatCoverage(portion))}
        </td>
        <td className="figure">{figure(formatCount(result.fields))}</td>
        <td className="figure">
          {dataset && read && (analysisId || result.checksSynchronised > 0) ? (
            <LinkButton title="Show the checks" onClick={() => showDataset(dataset.id, checksView)}>
              {checks}
            </LinkButton>
          ) : (
            figure(checks)
          )}
        </td>
      </tr>
      {open && dataset && (
        <tr>
          <td colSpan={6}>
            <Columns datasetId={dataset.id} />
          </td>
        </tr>
      )}
    </>
  );
}

function Columns({ datasetId }: { datasetId: string }) {
  const { value, failure } = useAnswer('datasets.get', { datasetId });
  if (failure) return <p role="alert">{failure.message}</p>;
  return (
    <Abridged items={value?.profile.variables ?? []} first={40}>
      {(shown) => (
        <ul className={classes.columns} aria-label="Columns">
          {shown.map(({ name, type, score }, column) => (
            <li key={column}>
              <button
                type="button"
                title={name}
                onClick={() => showDataset(datasetId, { tab: 'columns', openColumns: [column] })}
              >
                <TypeIcon type={type} />
                <span className="truncate">{name}</span>
                <Score score={score} verdict={value?.verdict} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </Abridged>
  );
}
