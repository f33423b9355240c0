import { Group, SimpleGrid } from '@mantine/core';
import type { LogLine, Operation } from '@shared/operations/operation';
import { formatCount } from '@shared/wording';
import { useState, type ReactNode } from 'react';
import { Abridged } from '../components/Abridged';
import { Callout, FailureCallout } from '../components/Banner';
import { Fact, Facts } from '../components/Facts';
import { LoadingNotice } from '../components/Notice';
import { Segments } from '../components/Segments';
import { useAnswer } from '../state/answers';
import { describeInference, describeRows, describeScope } from './wording';
import { CheckChanges } from './CheckChanges';
import classes from './operations.module.css';
import { Results } from './Results';

export function RunDetail({ operation, actions }: { operation: Operation; actions: ReactNode }) {
  const { id, settings, counts, schedule, status, message } = operation;
  const [part, setPart] = useState('results');
  const { value: detail, failure } = useAnswer('operations.get', { operationId: id });
  const profile = settings.type === 'profile';
  const parts = { results: 'Results', changes: profile && 'Check changes', log: 'Log' };
  // A run reads every table before it finishes any.
  const read = detail?.results.filter((result) => result.status === 'read').length ?? 0;
  const summary = {
    ...(read > 0 && { 'Datasets read': read + counts.tablesDone }),
    'Datasets done': counts.tablesDone,
    'Datasets failed': counts.tablesFailed,
    'Files and tables': counts.partitions,
    Rows: counts.records,
    Columns: counts.fields,
    ...(profile && {
      'Checks inferred': counts.checksSynchronised,
      'Checks changed': counts.checksChanged,
      'Changes suggested': counts.changesSuggested,
    }),
    'Checks failed': counts.checksFailed,
  };
  return (
    <div className={classes.detail}>
      {message && (
        <Callout tone={status === 'failure' ? 'poor' : 'fair'}>
          <p>{message}</p>
        </Callout>
      )}
      <SimpleGrid cols={2} spacing={24} style={{ alignItems: 'start' }}>
        <Facts>
          <Fact label="Datasets">{describeScope(settings)}</Fact>
          <Fact label="Reads">{describeRows(settings)}</Fact>
          {profile && <Fact label="Inference">{describeInference(settings)}</Fact>}
          <Fact label="Started by">{schedule ? `The schedule “${schedule.name}”` : operation.triggeredBy}</Fact>
        </Facts>
        <dl className={classes.summary} aria-label="Summary">
          {Object.entries(summary).map(([label, count]) => (
            <div key={label}>
              <dt className="muted">{label}</dt>
              <dd className={count === 0 ? 'faint' : undefined}>{formatCount(count)}</dd>
            </div>
          ))}
        </dl>
      </SimpleGrid>
      <Group justify="space-between" gap={8}>
        <Segments label="What to show" options={parts} value={part} onChange={setPart} />
        {actions}
      </Group>
      <FailureCallout message={failure?.message} />
      {!detail && !failure && <LoadingNotice label="Opening the run" />}
      {detail && (
        <div>
          {part === 'results' && <Results operation={detail} />}
          {part === 'changes' && <CheckChanges results={detail.results} />}
          {part === 'log' && <Log lines={detail.log} />}
        </div>
      )}
    </div>
  );
}

const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

function Log({ lines }: { lines: LogLine[] }) {
  if (lines.length === 0) return <p className="muted">Nothing was logged.</p>;
  return (
    <Abridged items={lines} first={20}>
      {(shown) => (
        <ul className={`code inset ${classes.log}`} aria-label="Log">
          {shown.map(({ at, level, message }, index) => (
            <li key={index}>
              <span className="muted">{clock.format(new Date(at))}</span>
              <span data-level={level}>{level}</span>
              <span>{message}</span>
            </li>
          ))}
        </ul>
      )}
    </Abridged>
  );
}
