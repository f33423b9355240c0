import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import type { DesktopEvent, MenuCommand } from '@shared/bridge';

export function showMenu(send: (event: DesktopEvent) => void, recentFiles: string[]): void {
  const mac = process.platform === 'darwin';
  const item = (label: string, command: MenuCommand, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => send({ type: 'command', command }),
  });
  const separator = { type: 'separator' } as const;
  // A single ampersand would mark a shortcut letter.
  const recent = recentFiles.map((path) => ({
    label: path.replaceAll('&', '&&'),
    click: () => send({ type: 'open', paths: [path] }),
  }));
  const template: MenuItemConstructorOptions[] = [
    ...(mac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('Open…', 'open', 'CmdOrCtrl+O'),
        item('Open with Settings…', 'openWithSettings', 'CmdOrCtrl+Shift+O'),
        { label: 'Open Recent', enabled: recent.length > 0, submenu: recent },
        item('Open the Sample', 'sample'),
        separator,
        item('Settings', 'settings', 'CmdOrCtrl+,'),
        separator,
        { role: mac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        { role: 'undo' },
        { role: 'redo' },
        separator,
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
        separator,
        item('Find in Rows', 'find', 'CmdOrCtrl+F'),
      ],
    },
    {
      label: '&View',
      submenu: [
        item('Activity', 'activity', 'CmdOrCtrl+J'),
        separator,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        separator,
        { role: 'togglefullscreen' },
      ],
    },
    mac
      ? { role: 'windowMenu' }
      : { label: '&Help', submenu: [{ label: 'About Assay', click: () => app.showAboutPanel() }] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
