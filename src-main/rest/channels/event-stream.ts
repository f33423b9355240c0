import type { ServerResponse } from 'node:http';
import { channelLimits } from '@shared/pipelines/pipeline';

const reasons = {
  too_slow: `The listener fell more than ${channelLimits.backlogBytes / 2 ** 20} MB behind. Later records were not sent to it.`,
  logged_out: 'The session was logged out.',
  unauthorized: 'The token expired, or the credentials were revoked.',
  channel_removed: 'No pipeline has this sink channel any more.',
  server_stopped: 'The server is stopping.',
};

/** How long a listener has to read what is left of a stream that has ended. */
const graceMilliseconds = 30_000;

/** Listeners that are behind hold the same bytes, not a copy each. */
const encoded = new WeakMap<string[], Buffer>();

/** Server-sent events to one listener. Nothing here waits for it. */
export class EventStream {
  /** Settles when the last byte has left, or the connection is gone. */
  readonly closed: Promise<void>;

  constructor(private readonly response: ServerResponse) {
    this.closed = new Promise((resolve) => response.once('close', resolve));
    // A listener may pause for as long as it stays within its backlog.
    response.setTimeout(0);
    response.writeHead(200, {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
    });
    this.comment('listening');
  }

  private get open(): boolean {
    return !this.response.writableEnded && !this.response.destroyed;
  }

  send(records: string[]): void {
    if (!this.open || records.length === 0) return;
    if (this.response.writableLength > channelLimits.backlogBytes) return this.end('too_slow');
    const encode = () => Buffer.from(records.map((json) => `data: ${json}\n\n`).join(''));
    this.response.write(encoded.getOrInsertComputed(records, encode));
  }

  comment(text: string): void {
    if (this.open && this.response.writableLength === 0) this.response.write(`: ${text}\n\n`);
  }

  end(reason: keyof typeof reasons): void {
    if (!this.open) return;
    this.response.end(`event: end\ndata: ${JSON.stringify({ reason, message: reasons[reason] })}\n\n`);
    const timer = setTimeout(() => this.response.destroy(), graceMilliseconds).unref();
    void this.closed.then(() => clearTimeout(timer));
  }
}
