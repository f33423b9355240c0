import { notifications } from '@mantine/notifications';
import { toFailure } from '@shared/errors';

const common = { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } };

export const notify = (message: string): void => void notifications.show({ ...common, message, role: 'status' });

export function notifyFailure(error: unknown, title?: string): void {
  const { code, message } = toFailure(error);
  if (code !== 'cancelled') notifications.show({ ...common, title, message, color: 'red', autoClose: 10_000 });
}
