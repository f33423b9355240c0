import { Notification, type BrowserWindow } from 'electron';
import type { WorkspaceEvent } from '@shared/procedures';

/** The page shows its own message, which nobody sees while the window is in the background. */
export function notifyNatively(window: BrowserWindow | undefined, event: WorkspaceEvent): void {
  if (event.type !== 'notification' || !window || window.isDestroyed() || window.isFocused()) return;
  const { title, message } = event.notification;
  new Notification({ title, body: message }).on('click', () => window.isDestroyed() || window.show()).show();
}
