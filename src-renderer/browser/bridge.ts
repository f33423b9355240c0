import { notifications } from '@mantine/notifications';
import type { Answer, Bridge, DesktopEvent } from '@shared/bridge';
import { toFailure } from '@shared/errors';
import type { Job } from '@shared/activity/job';
import { expecting } from '@shared/log';
import { readEvents } from './event-stream';
import { enter, post, request } from './session';
import { chooseAndUpload, download, prepareDownload, upload } from './transfers';

function tellDisconnected(): void {
  notifications.show({
    title: 'The connection to Assay was lost',
    message: 'Reload this page. If assay serve was restarted, open the link that it printed.',
    color: 'red',
    autoClose: false,
    withBorder: true,
  });
}

/** The bridge of a page that `assay serve` gave to a browser. */
export function httpBridge(): Bridge<File> {
  const listeners = new Set<(event: DesktopEvent) => void>();
  /** Whoever waits for each job that is under way. A browser has only six connections, too few to wait on. */
  const waiting = new Map<string, ((answer: Answer) => void)[]>();

  function follow(job: Job): void {
    const waiters = waiting.get(job.id) ?? [];
    if (job.endedAt === null) return void waiting.set(job.id, waiters);
    waiting.delete(job.id);
    for (const answer of waiters) answer({ value: job });
  }

  function lose(): void {
    tellDisconnected();
    const failure = { code: 'internal', message: 'The connection was lost before this finished.' } as const;
    for (const answer of [...waiting.values()].flat()) answer({ failure });
    waiting.clear();
  }

  // Calls wait for this, so that no event of theirs is missed.
  const listening = enter().then(async () => {
    // A stream that is cut off rejects with a TypeError.
    void readEvents(await request('events'), (event) => {
      for (const listener of listeners) listener(event);
      if (event.type === 'job') follow(event.job);
    })
      .catch(expecting(TypeError))
      .finally(lose);
  });

  return {
    async call(name, input) {
      try {
        await listening;
        const waiters = name === 'jobs.wait' && waiting.get((input as { jobId: string }).jobId);
        return await (waiters
          ? new Promise<Answer>((end) => waiters.push(end))
          : post<Answer>('call', { name, input }));
      } catch (error) {
        return { failure: toFailure(error) };
      }
    },
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    pathOf: upload,
    chooseFiles: chooseAndUpload,
    chooseSavePath: prepareDownload,
    download,
    // The page themes itself, and a browser has no native parts that it may change.
    setTheme: () => Promise.resolve(),
  };
}
