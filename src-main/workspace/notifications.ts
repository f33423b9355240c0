import type { Notification } from '@shared/activity/notification';
import type { Catalog } from './catalog';

const mostKept = 200;

/** The catalog's latest notifications. */
export class Notifications {
  constructor(private readonly catalog: Catalog) {}

  list(): Notification[] {
    return this.catalog.documents<Notification>('SELECT notification FROM notifications ORDER BY sequence DESC');
  }

  add(notification: Notification): Promise<void> {
    return this.catalog.write((run) => {
      run(
        'INSERT INTO notifications (datasetId, notification) VALUES (?, ?)',
        notification.datasetId,
        JSON.stringify(notification),
      );
      run('DELETE FROM notifications WHERE sequence <= last_insert_rowid() - ?', mostKept);
    });
  }

  markRead(): Promise<void> {
    return this.catalog.write((run) =>
      run(`UPDATE notifications SET notification = json_set(notification, '$.read', json('true'))`),
    );
  }
}
