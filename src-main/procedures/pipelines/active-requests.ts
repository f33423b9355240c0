import { AssayError } from '@shared/errors';

export interface Waiting {
  expectedResponseRecords: number;
  waitTimeMilliseconds: number;
}

interface Request {
  hear(json: string): void;
  fail(error: Error): void;
}

/** The requests that wait for one pipeline's records, by their identifiers. */
export class ActiveRequests {
  private readonly byIdentifier = new Map<string, Request>();

  /**
   * Gives what `process` makes of the request's own records, then any others with its identifiers that the pipeline
   * puts out, once there are enough or the time is up.
   */
  answer(
    identifiers: string[],
    { expectedResponseRecords, waitTimeMilliseconds }: Waiting,
    abandoned: AbortSignal,
    process: () => Promise<string[]>,
  ): Promise<string[]> {
    abandoned.throwIfAborted();
    const taken = identifiers.findIndex((identifier) => this.byIdentifier.has(identifier));
    if (taken >= 0)
      throw new AssayError('conflict', `The request identifier of record ${taken + 1} is in use by an active request.`);

    let timer: NodeJS.Timeout;
    return new Promise<string[]>((resolve, fail) => {
      let own: string[] = [];
      const others: string[] = [];
      const finish = () => resolve([...own, ...others]);
      const finishIfEnough = () => own.length > 0 && own.length + others.length >= expectedResponseRecords && finish();
      const hear = (json: string) => {
        if (identifiers.length + others.length < expectedResponseRecords) others.push(json);
        finishIfEnough();
      };
      for (const identifier of identifiers) this.byIdentifier.set(identifier, { hear, fail });
      timer = setTimeout(finish, waitTimeMilliseconds);
      abandoned.addEventListener('abort', finish);
      process().then((records) => {
        own = records;
        finishIfEnough();
      }, fail);
    }).finally(() => {
      clearTimeout(timer);
      for (const identifier of identifiers) this.byIdentifier.delete(identifier);
    });
  }

  hear(identifier: string, json: string): void {
    this.byIdentifier.get(identifier)?.hear(json);
  }

  failAll(error: Error): void {
    for (const request of this.byIdentifier.values()) request.fail(error);
  }
}
