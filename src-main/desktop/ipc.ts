import { basename } from 'node:path';
import { dialog, ipcMain, nativeTheme, type BrowserWindow } from 'electron';
import { z } from 'zod';
import type { Answer } from '@shared/bridge';
import { toFailure } from '@shared/errors';
import { fileExtensions } from '@shared/import/formats';
import type { ProcedureName } from '@shared/procedures';
import type { Assay } from '../procedures/assay';
import { channels } from './channels';
import { serverChoice, type ServerSwitch } from './server-switch';

const fileKind = z.object({ name: z.string(), extensions: z.array(z.string()) });

/** The only user of raw IPC. Every message must come from the window's own page and fit its schema. */
export function serve(
  window: BrowserWindow,
  assay: Promise<Assay>,
  server: ServerSwitch,
  onListening: () => void,
): void {
  function handle<Schema extends z.ZodType>(
    channel: string,
    schema: Schema,
    answer: (input: z.output<Schema>) => unknown,
  ): void {
    ipcMain.handle(channel, (event, input: unknown) => {
      if (event.senderFrame !== window.webContents.mainFrame) throw new Error('Only the window may ask.');
      return answer(schema.parse(input));
    });
  }

  handle(
    channels.call,
    z.object({ name: z.string(), input: z.unknown() }),
    async ({ name, input }): Promise<Answer> => {
      try {
        return { value: await (await assay).call(name as ProcedureName, input as never) };
      } catch (error) {
        return { failure: toFailure(error) };
      }
    },
  );

  handle(channels.listening, z.undefined(), onListening);

  handle(
    channels.chooseFiles,
    z.object({ multiple: z.boolean(), kind: fileKind.optional() }),
    async ({ multiple, kind }) => {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        properties: multiple ? ['openFile', 'multiSelections'] : ['openFile'],
        filters: [kind ?? { name: 'Tables', extensions: fileExtensions }, { name: 'All files', extensions: ['*'] }],
      });
      return canceled ? [] : filePaths;
    },
  );

  handle(channels.chooseFolder, z.undefined(), async () => {
    const { canceled, filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory'] });
    return canceled ? null : filePaths[0];
  });

  handle(channels.chooseSavePath, z.object({ name: z.string(), kind: fileKind }), async ({ name, kind }) => {
    const defaultPath = basename(name.replace(/[\\/:*?"<>|]/g, '-'));
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath,
      filters: [kind],
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    });
    return canceled ? null : filePath;
  });

  handle(channels.server, serverChoice.optional(), (choice) => (choice ? server.choose(choice) : server.status));

  handle(channels.setTheme, z.enum(['system', 'light', 'dark']), (theme) => void (nativeTheme.themeSource = theme));
}
