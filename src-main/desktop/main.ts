import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog, type BrowserWindow } from 'electron';
import type { DesktopEvent } from '@shared/bridge';
import { toFailure } from '@shared/errors';
import { flushLog, logError, logged } from '@shared/log';
import { openAssay } from '../procedures/assay';
import { channels } from './channels';
import { serve } from './ipc';
import { keychain } from './keychain';
import { showMenu } from './menu';
import { notifyNatively } from './notifying';
import { printPdf } from './print';
import { rememberingFiles } from './recent-files';
import { ServerSwitch } from './server-switch';
import { openWindow } from './window';

const built = resolve(import.meta.dirname, '..');
const resources = resolve(built, '../resources');

const chosenFolder = process.env.ASSAY_WORKSPACE ? resolve(process.env.ASSAY_WORKSPACE) : undefined;
// Electron allows one instance for each of these folders, which makes it one for each workspace.
if (chosenFolder) app.setPath('userData', join(chosenFolder, 'window'));

/** The files among the arguments, as paths or URLs. When Electron is given the app's folder, that comes before them. */
const fileArguments = () =>
  process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .slice(process.defaultApp ? 1 : 0)
    .map((path) => (path.startsWith('file:///') ? fileURLToPath(path) : resolve(path)));

function start(): void {
  process.on('uncaughtExceptionMonitor', logged('An uncaught exception'));
  process.on('unhandledRejection', logged('An unhandled rejection'));
  app.on('render-process-gone', (_event, _contents, { reason }) =>
    logError(new Error(reason), `The page's process ended (${reason})`),
  );
  let window: BrowserWindow | undefined;
  /** Events wait here until the page listens. */
  let early: DesktopEvent[] | undefined = [];
  const send = (event: DesktopEvent) => {
    if (early) early.push(event);
    else if (window && !window.isDestroyed()) window.webContents.send(channels.event, event);
  };
  const openFiles = (paths: string[]) => paths.length > 0 && send({ type: 'open', paths });
  const showWith = (paths: string[]) => {
    // The window is gone for a moment before the app is.
    if (window?.isDestroyed()) return;
    if (window?.isMinimized()) window.restore();
    window?.focus();
    openFiles(paths);
  };
  // Windows shows notifications only from the id on the installer's shortcut, which is appId in build/installer.
  if (process.platform === 'win32' && app.isPackaged) app.setAppUserModelId('app.assay.desktop');

  const opening = openAssay({
    folder: chosenFolder ?? join(app.getPath('userData'), 'workspace'),
    resources,
    printPdf,
    keychain,
  });
  const ready = Promise.all([opening, app.whenReady()]).then(([assay]) => {
    assay.listen(send);
    assay.listen((event) => notifyNatively(window, event));
    assay.startSchedules();
    return rememberingFiles(assay, (paths) => showMenu(send, paths));
  });
  const server = new ServerSwitch(opening);
  ready.catch(async (error: unknown) => {
    const { message } = toFailure(error, 'Opening the workspace');
    await Promise.all([app.whenReady(), flushLog()]);
    dialog.showErrorBox('Assay cannot open its workspace', message);
    app.exit(2);
  });

  openFiles(fileArguments());
  app.on('open-file', (event, path) => {
    event.preventDefault();
    showWith([path]);
  });
  app.on('second-instance', (_event, _arguments, _folder, paths) => showWith(paths as string[]));
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void server
      .close()
      .then(async () => (await opening).close())
      .catch(logged('Closing the workspace'))
      .then(flushLog)
      .then(() => app.exit());
  });

  void app.whenReady().then(() => {
    showMenu(send, []);
    window = openWindow(built, resources);
    serve(window, ready, server, () => {
      const events = early ?? [];
      early = undefined;
      events.forEach(send);
    });
  });
}

if (app.requestSingleInstanceLock(fileArguments())) start();
else app.quit();
