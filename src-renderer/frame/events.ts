import type { MenuCommand } from '@shared/bridge';
import { flushSync } from 'react-dom';
import { notifyFailure } from '../components/notify';
import { chooseAndImport, chooseAndSetUp, importPaths, importSample } from '../import/actions';
import { announce } from '../state/answers';
import { loadDatastores } from '../state/datastores';
import { recordJob } from '../state/jobs';
import { go, usePlace } from '../state/navigation';
import { loadNotifications, receiveNotification } from '../state/notifications';
import { recordOperation } from '../state/operations';
import { refreshDataset, refreshVerdicts } from '../state/refresh';
import { changeView } from '../state/views';
import { loadDatasets } from '../state/workspace';
import { host } from '../transport';

const commands: Record<MenuCommand, () => void> = {
  open: chooseAndImport,
  openWithSettings: chooseAndSetUp,
  sample: importSample,
  find,
  activity: () => go({ screen: 'activity' }),
  settings: () => go({ screen: 'settings' }),
};

export function followEvents(): void {
  host.listen((event) => {
    switch (event.type) {
      case 'job':
        return recordJob(event.job);
      case 'dataset':
        announce(event);
        return refreshDataset(event.datasetId);
      case 'checks':
      case 'rules':
        announce(event);
        return refreshVerdicts();
      case 'datastores':
        announce(event);
        return void Promise.all([loadDatastores(), loadDatasets()]).catch(notifyFailure);
      case 'operation':
        recordOperation(event.operation);
        return announce(event);
      case 'operations':
        announce(event);
        return void loadNotifications().catch(notifyFailure);
      case 'schedules':
      case 'accounts':
      case 'pipelines':
        return announce(event);
      case 'notification':
        return receiveNotification(event.notification);
      case 'open':
        return importPaths(event.paths);
      case 'command':
        return commands[event.command]();
    }
  });
}

/** Goes to the search box in view, or else to the one over the dataset's rows. */
function find(): void {
  const box = () => document.querySelector<HTMLInputElement>('main input[type=search]');
  const { screen, id } = usePlace.getState() ?? {};
  if (!box() && screen === 'dataset' && id) flushSync(() => changeView(id, { tab: 'rows' }));
  box()?.focus();
  box()?.select();
}
