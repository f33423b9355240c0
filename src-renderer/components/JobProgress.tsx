import { Button, Group, Progress } from '@mantine/core';
import type { Job } from '@shared/activity/job';
import { cancelJob } from '../state/jobs';

export function JobProgress({ job }: { job: Job }) {
  const stage = job.status === 'queued' ? 'Waiting' : job.stage;
  return <StoppableProgress {...job} stage={stage} action="Cancel" onStop={() => cancelJob(job.id)} />;
}

export function StoppableProgress(
  props: Pick<Job, 'title' | 'stage' | 'progress'> & { action: string; onStop: () => void },
) {
  const { title, stage, progress, action, onStop } = props;
  return (
    <div>
      <Group justify="space-between" gap={8} wrap="nowrap" mb={4}>
        <span className="muted truncate">{stage}</span>
        <Button size="compact-xs" flex="none" aria-label={`${action}: ${title}`} onClick={onStop}>
          {action}
        </Button>
      </Group>
      <Progress size={4} value={Math.round(progress * 100)} aria-label={title} transitionDuration={200} />
    </div>
  );
}
