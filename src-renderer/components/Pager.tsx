import { Button, Group } from '@mantine/core';
import { formatCount } from '@shared/wording';

interface Props {
  offset: number;
  limit: number;
  total: number;
  onChange: (offset: number) => void;
}

/** Shows nothing if everything fits on one page. */
export function Pager({ offset, limit, total, onChange }: Props) {
  if (total <= limit) return null;
  return (
    <Group gap={8} wrap="nowrap">
      <Button disabled={offset === 0} onClick={() => onChange(offset - limit)}>
        Previous
      </Button>
      <Button disabled={offset + limit >= total} onClick={() => onChange(offset + limit)}>
        Next
      </Button>
      <span className="muted figure" role="status" aria-label="Page">
        {formatCount(offset + 1)} to {formatCount(Math.min(total, offset + limit))} of {formatCount(total)}
      </span>
    </Group>
  );
}
