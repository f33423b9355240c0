import { Button } from '@mantine/core';
import { defaultPort } from '@shared/settings/server';
import { Plus, Workflow } from 'lucide-react';
import { useState } from 'react';
import { EmptyNotice, FailureNotice, LoadingNotice } from '../components/Notice';
import { Page } from '../components/Page';
import { useServer } from '../settings/useServer';
import { useAnswer } from '../state/answers';
import { go } from '../state/navigation';
import { PipelineDialog } from './PipelineDialog';
import { PipelinePanel } from './PipelinePanel';
import classes from './pipelines.module.css';
import { TransactionsPanel } from '../records/TransactionsPanel';

export function PipelinesScreen() {
  const listed = useAnswer('pipelines.list', {});
  const { url, status } = useServer();
  const [adding, setAdding] = useState(false);
  if (listed.failure)
    return (
      <FailureNotice
        title="The pipelines could not be opened"
        message={listed.failure.message}
        onRetry={listed.retry}
      />
    );
  if (!listed.value) return <LoadingNotice label="Opening the pipelines" />;

  const purpose = 'A pipeline checks and cleanses records as other programs send them. It stores none of them.';
  const add = (
    <Button leftSection={<Plus size={14} />} onClick={() => setAdding(true)}>
      New pipeline
    </Button>
  );
  return (
    <Page title="Pipelines">
      {listed.value.length === 0 ? (
        <EmptyNotice icon={Workflow} title="No pipelines yet" message={purpose}>
          {add}
        </EmptyNotice>
      ) : (
        <div className={classes.panels}>
          <div className={classes.line}>
            <p className="muted">{purpose}</p>
            {add}
          </div>
          {status && !url && (
            <div className={`${classes.line} ${classes.off}`} role="status">
              <p>The HTTP server is off, so no record can reach a pipeline. {status.problem}</p>
              <Button variant="default" onClick={() => go({ screen: 'settings' })}>
                Open Settings
              </Button>
            </div>
          )}
          {listed.value.map((pipeline) => (
            <PipelinePanel
              key={pipeline.id}
              pipeline={pipeline}
              url={url ?? `http://127.0.0.1:${status?.port ?? defaultPort}`}
            />
          ))}
        </div>
      )}
      <TransactionsPanel />
      {adding && <PipelineDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
