import { Stack } from '@mantine/core';
import { Dialog } from '../components/Dialog';
import { FailureNotice } from '../components/Notice';
import { useAnswer } from '../state/answers';
import { Copyable } from './Copyable';

export function LogDialog({ onClose }: { onClose: () => void }) {
  const { value: log, failure, retry } = useAnswer('log.read', {});
  return (
    <Dialog title="Error log" size={960} onClose={onClose}>
      {failure && <FailureNotice title="The log could not be read" message={failure.message} onRetry={retry} />}
      {log?.entries.length === 0 && <p className="muted">No errors have been recorded.</p>}
      {log && log.entries.length > 0 && (
        <Stack gap={8}>
          <p className="muted">
            The latest errors, newest first, from <span className="code">{log.path}</span>. They hold no cell values or
            passwords, so you can copy them into a bug report.
          </p>
          <Copyable label="Entries" text={log.entries.join('\n\n')} />
        </Stack>
      )}
    </Dialog>
  );
}
