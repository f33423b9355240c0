import { randomUUID } from 'node:crypto';
import { toFailure } from '@shared/errors';
import type { Notification } from '@shared/activity/notification';
import type { Context } from '../context';

/** Tells the user. One that cannot be stored is still shown, and says so, since the caller's work stands either way. */
export async function notify(context: Context, given: Omit<Notification, 'id' | 'createdAt' | 'read'>): Promise<void> {
  const notification = { ...given, id: randomUUID(), createdAt: context.now(), read: false };
  try {
    await context.notifications.add(notification);
  } catch (error) {
    notification.message += ` This notification could not be kept: ${toFailure(error).message}`;
  }
  context.announce({ type: 'notification', notification });
}
