import { z } from 'zod';
import { toFailure } from '@shared/errors';
import { defaultPort, type ServerChoice, type ServerStatus } from '@shared/settings/server';
import type { Assay } from '../procedures/assay';
import type { Server } from '../rest/server';
import { readPreference, savePreference } from './preferences';

export const serverChoice = z.object({ enabled: z.boolean(), port: z.int().min(1).max(65_535) });

const off: ServerChoice = { enabled: false, port: defaultPort };

/** Runs the HTTP server as Settings last asked. Changes take turns, so that there is never more than one server. */
export class ServerSwitch {
  private server: Server | undefined;
  status: Promise<ServerStatus>;

  constructor(private readonly assay: Promise<Assay>) {
    this.status = readPreference('server', serverChoice).then((choice) => this.apply(choice ?? off));
  }

  async choose(choice: ServerChoice): Promise<ServerStatus> {
    const status = (this.status = this.status.then(() => this.apply(choice)));
    await savePreference('server', choice);
    return status;
  }

  /** Stops the server, and leaves the choice as it is for the next start. */
  async close(): Promise<void> {
    await (this.status = this.status.then(() => this.apply(off)));
  }

  private async apply(choice: ServerChoice): Promise<ServerStatus> {
    try {
      const running = this.server;
      this.server = undefined;
      await running?.stop();
      if (!choice.enabled) return choice;
      const { startServer } = await import('../rest/server');
      this.server = await startServer(await this.assay, { port: choice.port });
      return { ...choice, url: this.server.url };
    } catch (error) {
      return { ...choice, problem: toFailure(error, 'Switching the server').message };
    }
  }
}
