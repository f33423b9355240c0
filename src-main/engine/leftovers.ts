import { hash } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expecting, fileError, isExpected, rethrowUnless } from '@shared/log';

/** A folder may be shared with other machines and containers, where a process id means another process. */
const namespace = '/proc/self/ns/pid';
const machine = hash('sha256', hostname() + (existsSync(namespace) ? readlinkSync(namespace) : '')).slice(0, 8);

/** With six letters or digits after it, names something temporary outside a workspace as this process's. */
export const ownPrefix = `assay-${machine}-${process.pid}-`;

const leftover = new RegExp(`^\\.?assay-${machine}-(\\d+)-[\\dA-Za-z]{6}(\\.part)?$`);

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return !process.kill(pid, 0);
  } catch (error) {
    // The process may be another user's, or the number too large to be an id.
    rethrowUnless(error, 'ESRCH', 'EPERM', 'ERR_INVALID_ARG_TYPE');
    return isExpected(error, 'ESRCH');
  }
}

/** Removes what killed processes left in a folder. What cannot be removed stays, and is no reason to fail. */
export async function removeLeftovers(folder: string): Promise<void> {
  for (const name of (await readdir(folder).catch(expecting(fileError))) ?? []) {
    const pid = leftover.exec(name)?.[1];
    if (pid && hasEnded(Number(pid)))
      await rm(join(folder, name), { recursive: true, force: true }).catch(expecting(fileError));
  }
}
