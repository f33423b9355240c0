import { isActive } from '@shared/activity/job';
import logo from '../../resources/icon.svg';
import { Badge } from '../components/Labels';
import { RunProgress } from '../operations/RunProgress';
import { JobProgress } from '../components/JobProgress';
import { ImportMenu } from '../import/ImportMenu';
import { useJobs } from '../state/jobs';
import type { Place } from '../state/navigation';
import { useNotifications } from '../activity/notifications';
import { showRun, useRunning } from '../operations/state';
import { titleOf } from '../operations/wording';
import { DatasetTree } from './DatasetTree';
import { Entry } from './Entry';
import classes from './frame.module.css';
import { screens } from './screens';

export function Sidebar() {
  const unread = useNotifications().filter(({ read }) => !read).length;
  return (
    <nav className={classes.sidebar} aria-label="Workspace">
      <div className={classes.brand}>
        <img src={logo} alt="" width={24} height={24} />
        <span>Assay</span>
        <ImportMenu />
      </div>
      <DatasetTree />
      <RunningJobs />
      <ul className={classes.foot}>
        {(Object.keys(screens) as Place['screen'][]).map((screen) => {
          const { entry } = screens[screen];
          return (
            entry && (
              <li key={screen}>
                <Entry place={{ screen }} icon={<entry.icon size={15} />} label={entry.label}>
                  {screen === 'activity' && unread > 0 && <Badge>{unread} new</Badge>}
                </Entry>
              </li>
            )
          );
        })}
      </ul>
    </nav>
  );
}

function RunningJobs() {
  const jobs = useJobs().filter(isActive).reverse();
  const operations = useRunning();
  if (jobs.length + operations.length === 0) return null;
  return (
    <ul className={classes.jobs} aria-label="Running jobs">
      {operations.map((operation) => (
        <li key={operation.id}>
          <button type="button" className="truncate" onClick={() => showRun(operation.id)}>
            {titleOf(operation)}
          </button>
          <RunProgress operation={operation} />
        </li>
      ))}
      {jobs.map((job) => (
        <li key={job.id}>
          <p className="truncate" title={job.title}>
            {job.title}
          </p>
          <JobProgress job={job} />
        </li>
      ))}
    </ul>
  );
}
