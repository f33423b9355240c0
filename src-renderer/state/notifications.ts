import type { Notification } from '@shared/activity/notification';
import { create } from 'zustand';
import { notifyWithAction } from '../components/notify';
import { call } from '../transport';
import { go } from './navigation';
import { showRun } from './operations';
import { showChecks } from './views';

/** Newest first. */
export const useNotifications = create<Notification[]>(() => []);

export const loadNotifications = async (): Promise<void> =>
  useNotifications.setState(await call('notifications.list', {}), true);

export async function markNotificationsRead(): Promise<void> {
  await call('notifications.markRead', {});
  await loadNotifications();
}

export function openChecksOf(datasetId: string): void {
  showChecks(datasetId);
  go({ screen: 'dataset', id: datasetId });
}

/** Only a run can end well. Every other notification tells of something wrong. */
export const isBadNews = ({ operationId, isAlarming }: Notification): boolean => !operationId || isAlarming === true;

export function receiveNotification(notification: Notification): void {
  const { id, title, message, datasetId, operationId } = notification;
  useNotifications.setState((known) => [notification, ...known.filter((other) => other.id !== id)], true);
  notifyWithAction({
    title,
    message,
    color: isBadNews(notification) ? 'red' : undefined,
    action: 'Show',
    onAction: () =>
      operationId ? showRun(operationId) : datasetId ? openChecksOf(datasetId) : go({ screen: 'activity' }),
  });
}
