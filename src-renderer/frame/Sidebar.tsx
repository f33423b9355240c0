import { isActive } from '@shared/job';
import { CircleAlert, Database, FileUp, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import logo from '../../resources/icon.svg';
import { JobProgress } from '../components/JobProgress';
import { Score } from '../components/Score';
import { ImportMenu } from '../import/ImportMenu';
import { headlineScore } from '../state/analyses';
import { useAttempts } from '../state/imports';
import { useJobs } from '../state/jobs';
import { go, samePlace, usePlace, type Place } from '../state/navigation';
import { useNotifications } from '../state/notifications';
import { useWorkspace } from '../state/workspace';
import classes from './frame.module.css';
import { screens } from './screens';

export function Sidebar() {
  const unread = useNotifications((all) => all.filter(({ read }) => !read).length);
  return (
    <nav className={classes.sidebar} aria-label="Workspace">
      <div className={classes.brand}>
        <img src={logo} alt="" width={24} height={24} />
        <span>Assay</span>
        <ImportMenu />
      </div>
      <h2 className={classes.datastore}>
        <Database size={13} />
        Imported files
      </h2>
      <Datasets />
      <RunningJobs />
      <ul className={classes.foot}>
        {(Object.keys(screens) as Place['screen'][]).map((screen) => {
          const { entry } = screens[screen];
          return (
            entry && (
              <Entry key={screen} place={{ screen }} icon={<entry.icon size={15} />} label={entry.label}>
                {screen === 'activity' && unread > 0 && <span className="badge">{unread} new</span>}
              </Entry>
            )
          );
        })}
      </ul>
    </nav>
  );
}

function Datasets() {
  const datasets = useWorkspace((workspace) => workspace.datasets);
  const attempts = useAttempts();
  return (
    <ul className={classes.datasets} aria-label="Imported files">
      {attempts.map(({ id, request, failure }) => (
        <Entry
          key={id}
          place={{ screen: 'import', id }}
          icon={failure ? <CircleAlert size={15} color="var(--mismatched)" /> : <FileUp size={15} />}
          label={request.fileName}
        >
          <span className="muted">{failure ? 'Failed' : 'Importing'}</span>
        </Entry>
      ))}
      {datasets?.map(({ id, name, version }) => (
        <Entry key={id} place={{ screen: 'dataset', id }} icon={<Table2 size={15} />} label={name}>
          <Score score={headlineScore(version)} />
        </Entry>
      ))}
      {datasets?.length === 0 && attempts.length === 0 && <li className={classes.none}>No datasets yet</li>}
    </ul>
  );
}

function RunningJobs() {
  const jobs = useJobs().filter(isActive).reverse();
  if (jobs.length === 0) return null;
  return (
    <ul className={classes.jobs} aria-label="Running jobs">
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

const bringIntoView = (entry: HTMLElement | null) => void entry?.scrollIntoView({ block: 'nearest' });

function Entry(props: { place: Place; icon: ReactNode; label: string; children?: ReactNode }) {
  const { place, icon, label, children } = props;
  const current = usePlace((shown) => samePlace(shown, place));
  return (
    <li ref={current ? bringIntoView : undefined}>
      <button type="button" className={classes.entry} aria-current={current && 'page'} onClick={() => go(place)}>
        {icon}
        <span className="truncate" title={label}>
          {label}
        </span>
        {children}
      </button>
    </li>
  );
}
