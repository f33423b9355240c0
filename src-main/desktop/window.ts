import { join } from 'node:path';
import { BrowserWindow, nativeTheme, session } from 'electron';

/** The page may load its own files and write to the clipboard, and nothing else. */
function lockDown(): void {
  const { defaultSession } = session;
  const allowed = (permission: string) => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_, permission, answer) => answer(allowed(permission)));
  defaultSession.setPermissionCheckHandler((_, permission) => allowed(permission));
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] }, (_, answer) =>
    answer({ cancel: true }),
  );
}

/** `built` is the folder that holds `preload` and `renderer`. */
export function openWindow(built: string, resources: string): BrowserWindow {
  lockDown();
  const window = new BrowserWindow({
    title: 'Assay',
    width: 1360,
    height: 860,
    minWidth: 900,
    minHeight: 560,
    icon: join(resources, 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1b1e' : '#ffffff',
    webPreferences: {
      preload: join(built, 'preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  void window.loadFile(join(built, 'renderer/index.html'));
  return window;
}
