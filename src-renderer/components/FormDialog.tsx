import { Button, Group, Modal, Text } from '@mantine/core';
import { toFailure } from '@shared/errors';
import { useState, type ReactNode } from 'react';

interface Props {
  title: string;
  action: string;
  destructive?: boolean;
  disabled?: boolean;
  /** The dialog closes when this resolves, and shows the message if it rejects. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, action, destructive, disabled, onSubmit, onClose, children }: Props) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  return (
    <Modal opened title={title} onClose={onClose}>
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
          <Button variant="default" onClick={onClose} data-autofocus={destructive || undefined}>
            Cancel
          </Button>
          <Button type="submit" color={destructive ? 'red.8' : undefined} loading={busy} disabled={disabled}>
            {action}
          </Button>
        </Group>
      </form>
    </Modal>
  );
}
