import type { Notification } from '@shared/activity/notification';
import { notifyWithAction } from '../components/notify';
import { call } from '../transport';
import { useValue } from '../state/answers';
import { go } from '../state/navigation';
import { showRun } from '../operations/state';
import { refetch, updateAnswer } from '../state/query-client';
import { showChecks } from '../state/views';

/** Newest first. */
export const useNotifications = (): Notification[] => useValue('notifications.list', {}) ?? [];

export async function markNotificationsRead(): Promise<void> {
  await call('notifications.markRead', {});
  await refetch('notifications.list');
}

export function openChecksOf(datasetId: string): void {
  showChecks(datasetId);
  go({ screen: 'dataset', id: datasetId });
}

/** Only a run can end well. Every other notification tells of something wrong. */
export const isAlert = ({ operationId, isAlarming }: Notification): boolean => !operationId || isAlarming === true;

export function receiveNotification(notification: Notification): void {
  const { id, title, message, datasetId, operationId } = notification;
  updateAnswer('notifications.list', {}, (known) => [notification, ...known.filter((other) => other.id !== id)]);
  notifyWithAction({
    id: `${title} ${message}`,
    title,
    message,
    color: isAlert(notification) ? 'red' : undefined,
    action: 'Show',
    onAction: () =>
      operationId ? showRun(operationId) : datasetId ? openChecksOf(datasetId) : go({ screen: 'activity' }),
  });
}
