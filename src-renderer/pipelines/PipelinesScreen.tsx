import { Button, Group } from '@mantine/core';
import { defaultPort } from '@shared/settings/server';
import { Plus, Workflow } from 'lucide-react';
import { Callout } from '../components/Banner';
import { DialogButton } from '../components/DialogButton';
import { AnswerNotice, EmptyNotice } from '../components/Notice';
import { Page } from '../components/Page';
import { useServer } from '../settings/useServer';
import { useAnswer } from '../state/answers';
import { go } from '../state/navigation';
import { PipelineDialog } from './PipelineDialog';
import { PipelinePanel } from './PipelinePanel';
import { TransactionsPanel } from '../records/TransactionsPanel';

export function PipelinesScreen() {
  const listed = useAnswer('pipelines.list', {});
  const { url, status } = useServer();

  if (!listed.value) return <AnswerNotice of="pipelines" answer={listed} />;

  const purpose = 'A pipeline checks and cleanses records as other programs send them. It stores none of them.';
  const add = (
    <DialogButton variant="filled" leftSection={<Plus />} dialog={(close) => <PipelineDialog onClose={close} />}>
      New pipeline
    </DialogButton>
  );
  return (
    <Page title="Pipelines" width={1200}>
      {listed.value.length === 0 ? (
        <EmptyNotice icon={Workflow} title="No pipelines yet" message={purpose}>
          {add}
        </EmptyNotice>
      ) : (
        <>
          <Group justify="space-between" wrap="nowrap">
            <p className="muted">{purpose}</p>
            {add}
          </Group>
          {status && !url && (
            <Callout tone="fair" role="status">
              <p>The HTTP server is off, so no record can reach a pipeline. {status.problem}</p>
              <Button onClick={() => go({ screen: 'settings' })}>Open Settings</Button>
            </Callout>
          )}
          {listed.value.map((pipeline) => (
            <PipelinePanel
              key={pipeline.id}
              pipeline={pipeline}
              url={url ?? `http://127.0.0.1:${status?.port ?? defaultPort}`}
            />
          ))}
        </>
      )}
      <TransactionsPanel />
    </Page>
  );
}
