import { isExpected, logError } from './log';

export type ErrorCode =
  | 'invalid_input'
  | 'unauthorized'
  | 'forbidden'
  | 'throttled'
  | 'not_found'
  | 'conflict'
  | 'empty_file'
  | 'unreadable_file'
  | 'limit_exceeded'
  | 'cancelled'
  | 'storage_failed'
  | 'workspace_locked'
  | 'workspace_damaged'
  | 'workspace_too_new'
  | 'internal';

/** An error as it crosses a process boundary. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

/** An error whose message is fit to show: it says what happened, where, and what to do. */
export class AssayError extends Error implements Failure {
  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Gives what was looked up by its id, such as a rule, or refuses because there is none. */
export function existing<Thing>(thing: Thing | undefined, noun: string): Thing {
  if (!thing) throw new AssayError('not_found', `That ${noun} does not exist. It may have been deleted.`);
  return thing;
}

/** For `promise.catch`: says where a refusal arose, in front of its message. Any other error passes as it is. */
export const prefixing = (start: string, code: ErrorCode) => (error: unknown) => {
  throw error instanceof AssayError ? new AssayError(code, `${start}${error.message}`) : error;
};

/** Logs an error, unless it is a refusal whose message says all there is to know. */
export function logUnexpected(error: unknown, activity: string): void {
  const mayHideAFault = isExpected(error, 'internal', 'storage_failed', 'workspace_damaged', 'unreadable_file');
  if (!(error instanceof AssayError) || (mayHideAFault && error.cause)) logError(error, activity);
}

/** What to tell the user of an error. That leaves its stack behind, so an unexpected one is logged here. */
export function toFailure(error: unknown, activity = 'Reporting a failure'): Failure {
  logUnexpected(error, activity);
  return classify(error);
}

export function classify(error: unknown): Failure {
  if (error instanceof AssayError) return { code: error.code, message: error.message };
  // When a block and its `using` both fail, the block's error says what happened.
  if (error instanceof Error && 'suppressed' in error) return classify(error.suppressed);
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  const message = error instanceof Error ? error.message : String(error);
  if (/ENOSPC|EDQUOT|No space left on device|quota exceeded|not enough space on the disk/.test(message)) {
    return { code: 'storage_failed', message: 'The disk is full. Free some space and try again.' };
  }
  if (/^(EACCES|EPERM|EROFS)\b|IO Error: .*(Permission denied|Read-only file system|Access is denied)/.test(message)) {
    return { code: 'storage_failed', message: `Assay is not allowed to use that file or folder (${message}).` };
  }
  if (/^(EIO|EFBIG)\b|IO Error: .*(Input\/output error|File too large)/.test(message)) {
    return { code: 'storage_failed', message: `The disk could not read or hold a file (${message}).` };
  }
  return { code: 'internal', message: `Something went wrong inside Assay: ${message}` };
}
