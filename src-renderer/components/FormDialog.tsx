import { Button, Group, Text } from '@mantine/core';
import { toFailure } from '@shared/errors';
import { useState, type ReactNode } from 'react';
import { Dialog } from './Dialog';

interface Props {
  title: string;
  action: string;
  destructive?: boolean;
  disabled?: boolean;
  size?: number;
  /** Goes beside the buttons. */
  aside?: ReactNode;
  /** The dialog closes when this resolves, and shows the message if it rejects. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog(props: Props) {
  const { title, action, destructive, disabled, size, aside, onSubmit, onClose, children } = props;
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  return (
    <Dialog size={size} closeOnClickOutside={size === undefined} title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setBusy(true);
          onSubmit().then(onClose, (error) => {
            setProblem(toFailure(error).message);
            setBusy(false);
          });
        }}
      >
        {children}
        {problem && (
          <Text role="alert" c="var(--mismatched)" mt={12}>
            {problem}
          </Text>
        )}
        <Group justify="flex-end" gap={8} mt={20}>
          {aside && <div style={{ flex: 1 }}>{aside}</div>}
          <Button variant="default" onClick={onClose} data-autofocus={destructive || undefined}>
            Cancel
          </Button>
          <Button type="submit" color={destructive ? 'red.8' : undefined} loading={busy} disabled={disabled}>
            {action}
          </Button>
        </Group>
      </form>
    </Dialog>
  );
}
