import { Button, Group, Stack, type GroupProps } from '@mantine/core';
import { toFailure } from '@shared/errors';
import { useState, type ReactNode } from 'react';
import { FailureCallout } from './Banner';
import { Dialog } from './Dialog';

interface Props {
  title: string;
  action: string;
  destructive?: boolean;
  disabled?: boolean;
  size?: number;
  /** It holds work, which Escape and the close button ask before discarding. */
  edited?: boolean;
  /** Goes beside the buttons. */
  aside?: ReactNode;
  /** The dialog closes when this resolves, and shows the message if it rejects. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog(props: Props) {
  const { title, action, destructive, disabled, size, edited, aside, onSubmit, onClose, children } = props;
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const [asking, setAsking] = useState(false);
  const leave = () => (edited ? setAsking(true) : onClose());
  return (
    <Dialog
      size={size}
      closeOnClickOutside={size === undefined}
      closeOnEscape={!asking}
      trapFocus={!asking}
      title={title}
      onClose={leave}
    >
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
        <Stack gap={10}>
          {children}
          <FailureCallout message={problem} />
        </Stack>
        <Group justify="flex-end" gap={8} mt={20}>
          {aside && <div style={{ flex: 1 }}>{aside}</div>}
          <Button onClick={onClose} data-autofocus={destructive || undefined}>
            Cancel
          </Button>
          <Button
            variant="filled"
            type="submit"
            color={destructive ? 'red.8' : undefined}
            loading={busy}
            disabled={disabled}
          >
            {action}
          </Button>
        </Group>
      </form>
      {asking && (
        <Dialog title="Discard your changes?" onClose={() => setAsking(false)}>
          <p>They have not been saved.</p>
          <Group justify="flex-end" gap={8} mt={20}>
            <Button onClick={() => setAsking(false)} data-autofocus>
              Keep editing
            </Button>
            <Button variant="filled" color="red.8" onClick={onClose}>
              Discard
            </Button>
          </Group>
        </Dialog>
      )}
    </Dialog>
  );
}

/** Fields side by side, with their inputs level whatever is above them. */
export const FieldRow = (props: GroupProps) => <Group gap={8} align="flex-end" wrap="nowrap" {...props} />;
