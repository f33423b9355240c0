import { useState } from 'react';
import { Badge } from '../components/Labels';
import { LoadingNotice } from '../components/Notice';
import { Page } from '../components/Page';
import { ScreenHeader, ScreenTabs } from '../components/Screen';
import { useAnswer } from '../state/answers';
import { useNotifications } from './notifications';
import { JobsPanel } from './JobsPanel';
import { NotificationsPanel } from './NotificationsPanel';
import { Runs } from '../operations/Runs';
import { Schedules } from '../schedules/Schedules';

/** `id` names a run to open. */
export function ActivityScreen({ id }: { id: string }) {
  const unread = useNotifications().filter(({ read }) => !read);
  const alerted = unread.some(({ operationId }) => !operationId);
  const [chosen, setChosen] = useState(id ? 'runs' : alerted ? 'notifications' : undefined);
  const runs = useAnswer('operations.list', { limit: 1 });
  const shown = chosen ?? (runs.stale ? undefined : runs.value?.total === 0 ? 'jobs' : 'runs');
  const tabs = [
    { id: 'runs', label: 'Runs', content: <Runs searchedId={id ? Number(id) : undefined} /> },
    { id: 'schedules', label: 'Schedules', content: <Schedules /> },
    { id: 'jobs', label: 'Jobs', content: <JobsPanel /> },
    {
      id: 'notifications',
      label: <>Notifications {unread.length > 0 && <Badge>{unread.length}</Badge>}</>,
      content: <NotificationsPanel />,
    },
  ];
  return (
    <>
      <ScreenHeader>
        <h1>Activity</h1>
      </ScreenHeader>
      {shown ? (
        <ScreenTabs tabs={tabs} shown={shown} onShow={setChosen}>
          <Page>{tabs.find((tab) => tab.id === shown)?.content}</Page>
        </ScreenTabs>
      ) : (
        <LoadingNotice label="Opening the activity" />
      )}
    </>
  );
}
