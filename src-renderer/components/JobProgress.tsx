import { Button, Group, Progress } from '@mantine/core';
import type { Job } from '@shared/job';
import { cancelJob } from '../state/jobs';

export function JobProgress({ job }: { job: Job }) {
  return (
    <div>
      <Group justify="space-between" gap={8} wrap="nowrap" mb={4}>
        <span className="muted truncate">{job.status === 'queued' ? 'Waiting' : job.step}</span>
        <Button
          size="compact-xs"
          variant="default"
          flex="none"
          aria-label={`Cancel: ${job.title}`}
          onClick={() => cancelJob(job.id)}
        >
          Cancel
        </Button>
      </Group>
      <Progress size={4} value={Math.round(job.progress * 100)} aria-label={job.title} transitionDuration={200} />
    </div>
  );
}
