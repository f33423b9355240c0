/** Says what was being done, such as "Saving a job". The log holds it as it is, so it must hold no data of the user's. */
type Activity = string;
type LogSink = (error: unknown, activity: Activity) => unknown;

const sinks: LogSink[] = [];
const recorded = new WeakSet<object>();
let writing = Promise.resolve();

/** Sends errors to `sink`, in place of the one before, until the returned function is called. */
export function logTo(sink: LogSink): () => void {
  sinks.push(sink);
  return () => void (sinks.includes(sink) && sinks.splice(sinks.indexOf(sink), 1));
}

/** Records an error that is not thrown on. It never throws, and leaves out cancellations and repeats of one error. */
export function logError(error: unknown, activity: Activity): void {
  if (error instanceof Error) {
    if (recorded.has(error) || error.name === 'AbortError' || isExpected(error, 'cancelled')) return;
    recorded.add(error);
  }
  // A log that fails has nowhere to say so, and must not stop the work.
  writing = Promise.allSettled([writing, Promise.try(() => sinks.at(-1)?.(error, activity))]).then(() => {});
}

/** Resolves once the errors so far are written. */
export const flushLog = (): Promise<void> => writing;

/** For `promise.catch`: records the error, and gives undefined. */
export const logged =
  (activity: Activity) =>
  (error: unknown): undefined =>
    void logError(error, activity);

/** An error's `code`, its class, or a pattern in its message. */
type Expected = string | RegExp | (abstract new (...args: never[]) => Error);

/** Whatever the operating system says of a file, such as that it is absent or forbidden. */
export const fileError = /^(E[A-Z]+|UNKNOWN): /;

export function isExpected(error: unknown, ...kinds: Expected[]): boolean {
  const { code, message = '' } = (error ?? {}) as { code?: unknown; message?: string };
  return kinds.some((kind) => {
    if (typeof kind === 'string') return code === kind;
    return kind instanceof RegExp ? kind.test(message) : error instanceof kind;
  });
}

export function rethrowUnless(error: unknown, ...kinds: Expected[]): void {
  if (!isExpected(error, ...kinds)) throw error;
}

/** For `promise.catch`: gives undefined for these kinds of error, and throws any other. */
export const expecting =
  (...kinds: Expected[]) =>
  (error: unknown): undefined =>
    void rethrowUnless(error, ...kinds);
