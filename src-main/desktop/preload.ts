import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, DesktopEvent } from '@shared/bridge';
import { channels } from './channels';

const bridge: Bridge<Parameters<typeof webUtils.getPathForFile>[0]> = {
  call: (name, input) => ipcRenderer.invoke(channels.call, { name, input }),
  listen(listener) {
    const forward = (_: unknown, event: DesktopEvent) => listener(event);
    ipcRenderer.on(channels.event, forward);
    void ipcRenderer.invoke(channels.listening);
    return () => void ipcRenderer.off(channels.event, forward);
  },
  pathOf: (file) => Promise.resolve(webUtils.getPathForFile(file)),
  chooseFiles: (options) => ipcRenderer.invoke(channels.chooseFiles, options),
  chooseFolder: () => ipcRenderer.invoke(channels.chooseFolder),
  chooseSavePath: (options) => ipcRenderer.invoke(channels.chooseSavePath, options),
  server: (choice) => ipcRenderer.invoke(channels.server, choice),
  setTheme: (theme) => ipcRenderer.invoke(channels.setTheme, theme),
};

contextBridge.exposeInMainWorld('assay', bridge);
