import { isActive, type Job } from '@shared/activity/job';
import { History } from 'lucide-react';
import { JobProgress } from '../components/JobProgress';
import { Dash } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { EmptyNotice } from '../components/Notice';
import { Panel } from '../components/Panel';
import { Table } from '../components/Table';
import { historyLength, useJobs } from '../state/jobs';
import { go } from '../state/navigation';
import { useListedDataset } from '../state/workspace';
import { dash } from '../wording/numbers';
import { formatDuration, formatMoment } from '../wording/times';
import classes from './activity.module.css';
import { Status } from './Status';

export function JobsPanel() {
  const jobs = useJobs();
  return jobs.length === 0 ? (
    <EmptyNotice icon={History} title="Nothing has run yet" message="Imports and other jobs are listed here." />
  ) : (
    <Panel title="Jobs" action={jobs.length >= historyLength && <span className="muted">The most recent</span>}>
      <Table
        className={classes.jobs}
        headings={[
          { label: 'Status', width: 120 },
          'Job',
          { label: 'Dataset', width: '20%' },
          { label: 'By', width: 100 },
          { label: 'Requested', width: 150 },
          { label: 'Took', width: 90, figure: true },
        ]}
      >
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </Table>
    </Panel>
  );
}

function JobRow({ job }: { job: Job }) {
  const dataset = useListedDataset(job.datasetId);
  const { startedAt, endedAt } = job;
  return (
    <tr>
      <td>
        <Status status={job.status} />
      </td>
      <td>
        {job.title}
        {isActive(job) && <JobProgress job={job} />}
        {job.status === 'failed' && <p className="muted">{job.error?.message}</p>}
        {job.status === 'interrupted' && <p className="muted">Assay was closed before this ended.</p>}
      </td>
      <td>
        {dataset ? (
          <LinkButton onClick={() => go({ screen: 'dataset', id: dataset.id })}>{dataset.name}</LinkButton>
        ) : (
          <Dash />
        )}
      </td>
      <td className="muted truncate">{job.requestedBy}</td>
      <td className="muted">{formatMoment(job.createdAt)}</td>
      <td className="muted figure">
        {startedAt && endedAt ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : dash}
      </td>
    </tr>
  );
}
