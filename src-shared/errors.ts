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

export function toFailure(error: unknown): Failure {
  if (error instanceof AssayError) return { code: error.code, message: error.message };
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  const message = error instanceof Error ? error.message : String(error);
  if (/ENOSPC|EDQUOT|No space left on device/.test(message)) {
    return { code: 'storage_failed', message: 'The disk is full. Free some space and try again.' };
  }
  if (/^(EACCES|EPERM|EROFS)\b/.test(message)) {
    return { code: 'storage_failed', message: `Assay is not allowed to use that file or folder (${message}).` };
  }
  return { code: 'internal', message: `Something went wrong inside Assay: ${message}` };
}
