import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Option } from 'commander';
import { productName } from '../../package.json';
import type { Assay } from '../procedures/assay';
import { tell } from './terminal';

/** What Electron calls `appData`. */
function settingsFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return process.env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

export const workspaceOption = (): Option =>
  new Option('--workspace <folder>', "the workspace, if not the window's").env('ASSAY_WORKSPACE');

/** Runs a command in a workspace that lasts, which no other Assay may have open. */
export async function inKeptWorkspace(given: string | undefined, work: (assay: Assay) => Promise<void>): Promise<void> {
  const { openAssay } = await import('../procedures/assay');
  await using assay = await openAssay({
    folder: resolve(given || join(settingsFolder(), productName, 'workspace')),
    resources: resolve(import.meta.dirname, '../../resources'),
  });
  (await assay.call('workspace.status', {})).warnings.forEach((warning) => tell(warning));
  await work(assay);
}
