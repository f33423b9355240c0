import { Button, Group } from '@mantine/core';
import type { Pipeline } from '@shared/pipelines/pipeline';
import { formatCount } from '@shared/wording';
import { Play, Square } from 'lucide-react';
import { askToConfirm } from '../components/Confirmation';
import { DialogButton } from '../components/DialogButton';
import { Figure, Figures } from '../components/Figures';
import { Badge } from '../components/Labels';
import { notifyFailure } from '../components/notify';
import { Panel } from '../components/Panel';
import { call } from '../transport';
import { Addresses } from './Addresses';
import { PipelineDialog } from './PipelineDialog';
import classes from './pipelines.module.css';

const figures = [
  { count: 'processed', label: 'Processed', term: 'processedRecords' },
  { count: 'valid', label: 'Valid', term: 'validRecords' },
  { count: 'cleansed', label: 'Cleansed', term: 'cleansedRecords' },
  { count: 'missing', label: 'Missing', term: 'missingRecords' },
  { count: 'invalid', label: 'Invalid', term: 'invalidRecords' },
  { count: 'refused', label: 'Refused requests', term: 'refusedRequests' },
] as const;

export function PipelinePanel({ pipeline, url }: { pipeline: Pipeline; url: string }) {
  const { id: pipelineId, name, running, steps, counts } = pipeline;

  const remove = () =>
    askToConfirm({
      title: `Delete ${name}?`,
      message: 'Its address, and any channel that no other pipeline has, will stop answering. Its rules are kept.',
      onConfirm: () => call('pipelines.delete', { pipelineId }),
    });
  const toggle = () =>
    void call(running ? 'pipelines.stop' : 'pipelines.start', { pipelineId }).catch((error) =>
      notifyFailure(error, `${name} could not be ${running ? 'stopped' : 'started'}`),
    );
  const actions = (
    <Group gap={8} flex={1} wrap="nowrap">
      <Badge tone={running ? undefined : 'quiet'}>{running ? 'Running' : 'Stopped'}</Badge>
      <Button ml="auto" leftSection={running ? <Square size={13} /> : <Play size={13} />} onClick={toggle}>
        {running ? 'Stop' : 'Start'}
      </Button>
      <DialogButton dialog={(close) => <PipelineDialog pipeline={pipeline} onClose={close} />}>Edit</DialogButton>
      <Button onClick={remove}>Delete</Button>
    </Group>
  );
  return (
    <Panel title={name} action={actions}>
      <div className={classes.body}>
        <ol className={classes.chain} aria-label="Steps">
          {steps.map(({ rule, fields }, index) => (
            <li key={index}>
              {rule} <span className="muted">on {fields.join(', ')}</span>
            </li>
          ))}
          {steps.length === 0 && <li className="muted">No steps: records are only held to the schema.</li>}
        </ol>
        <Figures>
          {figures.map(({ count, label, term }) => (
            <Figure key={count} term={term} label={label} note={null}>
              <span className={counts[count] === 0 ? 'faint' : undefined}>{formatCount(counts[count])}</span>
            </Figure>
          ))}
        </Figures>
        <Addresses pipeline={pipeline} url={url} />
      </div>
    </Panel>
  );
}
