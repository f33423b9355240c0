import { useState } from 'react';
import { LoadingNotice } from '../components/Notice';
import classes from '../datasets/dataset.module.css';
import { useAnswer } from '../state/answers';
import { useNotifications } from '../state/notifications';
import { JobsPanel } from './JobsPanel';
import { NotificationsPanel } from './NotificationsPanel';
import { Runs } from '../operations/Runs';
import { Schedules } from '../schedules/Schedules';
import { Sections } from './Sections';

/** `id` names a run to open. */
export function ActivityScreen({ id }: { id: string }) {
  const unread = useNotifications().filter(({ read }) => !read);
  const alerted = unread.some(({ operationId }) => !operationId);
  const [chosen, setChosen] = useState(id ? 'runs' : alerted ? 'notifications' : undefined);
  const runs = useAnswer('operations.list', { limit: 1 });
  const shown = chosen ?? (runs.stale ? undefined : runs.value?.total === 0 ? 'jobs' : 'runs');
  const sections = [
    { id: 'runs', label: 'Runs', content: <Runs sought={id ? Number(id) : undefined} /> },
    { id: 'schedules', label: 'Schedules', content: <Schedules /> },
    { id: 'jobs', label: 'Jobs', content: <JobsPanel /> },
    {
      id: 'notifications',
      label: <>Notifications {unread.length > 0 && <span className="badge">{unread.length}</span>}</>,
      content: <NotificationsPanel />,
    },
  ];
  return (
    <>
      <header className={classes.header}>
        <h1>Activity</h1>
      </header>
      {shown ? (
        <Sections sections={sections} shown={shown} onShow={setChosen} />
      ) : (
        <LoadingNotice label="Opening the activity" />
      )}
    </>
  );
}
