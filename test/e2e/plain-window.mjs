// Stands for a browser: a window with no preload script, which saves downloads in the folder it is given.
import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';

const folder = process.argv.at(-1);
app.setPath('userData', join(folder, 'browser'));
void app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 1360, height: 860 });
  window.webContents.session.on('will-download', (_, item) => item.setSavePath(join(folder, item.getFilename())));
  void window.loadURL('about:blank');
});
