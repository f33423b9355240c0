import type { FastifyError, FastifyInstance, FastifyRequest, FastifySchemaValidationError } from 'fastify';
import { AssayError, toFailure, type ErrorCode } from '@shared/errors';

const statuses: Record<ErrorCode, number> = {
  invalid_input: 400,
  empty_file: 400,
  unreadable_file: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  cancelled: 409,
  limit_exceeded: 413,
  throttled: 429,
  internal: 500,
  workspace_damaged: 500,
  workspace_too_new: 500,
  workspace_locked: 503,
  storage_failed: 507,
};

/** For the few answers whose status is not the one that their code maps to. */
export class HttpError extends AssayError {
  constructor(
    readonly status: number,
    code: ErrorCode,
    message: string,
  ) {
    super(code, message);
  }
}

interface HttpFailure {
  status: number;
  code: ErrorCode;
  message: string;
}

const sizeOf = (bytes: number) => (bytes < 2 ** 20 ? `${bytes / 2 ** 10} KB` : `${bytes / 2 ** 20} MB`);

function toHttpFailure(error: unknown, { bodyLimit, method, url }: FastifyRequest['routeOptions']): HttpFailure {
  const { statusCode = 500, code, message } = (error ?? {}) as Partial<FastifyError>;
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE')
    return {
      status: 413,
      code: 'limit_exceeded',
      message: `body: this request may carry at most ${sizeOf(bodyLimit)}.`,
    };
  // Fastify's own refusals: a schema, a body that is not JSON, a content type that the route does not take.
  if (statusCode < 500 && message) return { status: statusCode, code: 'invalid_input', message };
  const failure = toFailure(error, `Answering ${String(method)} ${url}`);
  return { ...failure, status: error instanceof HttpError ? error.status : statuses[failure.code] };
}

/** Such as `records.0.age: Invalid input`. A fault in the whole of a part is named after the part: `body`. */
export const namingFields = (issues: FastifySchemaValidationError[], part: string): Error =>
  new Error(
    issues
      .slice(0, 10)
      .map(({ instancePath, message }) =>
        `${instancePath.slice(1).replaceAll('/', '.') || part}: ${message}`.slice(0, 1000),
      )
      .join('; '),
  );

export type ErrorBody = (failure: HttpFailure) => unknown;

export const plainError: ErrorBody = ({ status, code, message }) => ({ statusCode: status, code, message });

/**
 * Gives every error of a plugin's routes one shape, refused tokens included. In a plugin that was registered with a
 * prefix, which must then be its alone, that covers unknown addresses under the prefix.
 */
export function answerErrors(app: FastifyInstance, body: ErrorBody): void {
  app.setErrorHandler((error, request, reply) => {
    const failure = toHttpFailure(error, request.routeOptions);
    // A route may have set these for a download that then failed.
    reply.removeHeader('content-disposition').removeHeader('content-length');
    return reply.code(failure.status).type('application/json').send(body(failure));
  });
  if (app.prefix) app.setNotFoundHandler(notFound);
}

export function notFound({ method, url }: { method: string; url: string }): never {
  throw new AssayError('not_found', `Nothing answers ${method} ${url.split('?')[0]}. The routes are listed at /docs.`);
}
