import type { MenuCommand } from '@shared/bridge';
import { flushSync } from 'react-dom';
import { chooseAndImport, chooseAndSetUp, importPaths, importSample } from '../import/actions';
import { invalidate } from '../state/invalidation';
import { recordJob } from '../state/jobs';
import { go, usePlace } from '../state/navigation';
import { receiveNotification } from '../activity/notifications';
import { recordOperation } from '../operations/state';
import { changeView } from '../state/views';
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
      case 'operation':
        return recordOperation(event.operation);
      case 'notification':
        return receiveNotification(event.notification);
      case 'open':
        return importPaths(event.paths);
      case 'command':
        return commands[event.command]();
      default:
        return invalidate(event);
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
