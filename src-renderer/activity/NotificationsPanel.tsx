import { Bell } from 'lucide-react';
import { Abridged } from '../components/Abridged';
import { Badge } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { EmptyNotice } from '../components/Notice';
import { notifyFailure } from '../components/notify';
import { Panel } from '../components/Panel';
import { isAlert, markNotificationsRead, openChecksOf, useNotifications } from './notifications';
import { showRun } from '../operations/state';
import { useDatasets } from '../state/workspace';
import { formatMoment } from '../wording/times';
import classes from './activity.module.css';

export function NotificationsPanel() {
  const notifications = useNotifications();
  const datasets = useDatasets();
  if (notifications.length === 0)
    return (
      <EmptyNotice
        icon={Bell}
        title="No notifications"
        message="Assay says here when a run ends, or a rule for every import fails."
      />
    );
  const markRead = notifications.some(({ read }) => !read) && (
    <LinkButton onClick={() => void markNotificationsRead().catch(notifyFailure)}>Mark all as read</LinkButton>
  );
  return (
    <Panel title="Notifications" action={markRead}>
      <Abridged items={notifications} first={20}>
        {(shown) => (
          <ul className={`divided ${classes.notifications}`}>
            {shown.map(({ id, title, message, datasetId, operationId, createdAt, read }, place) => (
              <li key={id}>
                <div>
                  <h3 style={{ color: isAlert(shown[place]!) ? 'var(--mismatched)' : undefined }}>
                    {title} {!read && <Badge>New</Badge>}
                  </h3>
                  <p className="muted">{message}</p>
                </div>
                {operationId && <LinkButton onClick={() => showRun(operationId)}>Show the run</LinkButton>}
                {datasetId && datasets.some((dataset) => dataset.id === datasetId) && (
                  <LinkButton onClick={() => openChecksOf(datasetId)}>Show the checks</LinkButton>
                )}
                <span className="muted figure">{formatMoment(createdAt)}</span>
              </li>
            ))}
          </ul>
        )}
      </Abridged>
    </Panel>
  );
}
