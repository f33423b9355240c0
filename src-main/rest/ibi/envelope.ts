import { STATUS_CODES } from 'node:http';
import type { ErrorBody } from '../errors';

interface Content {
  code?: number;
  message?: string;
  developerMessage?: string;
  responsetype?: string;
  response?: unknown;
  exception?: string;
}

export const envelope = ({ code = 200, message, developerMessage, responsetype, response, exception }: Content) => ({
  status: STATUS_CODES[code]!.toUpperCase().replaceAll(' ', '_'),
  code,
  message: message ?? null,
  developerMessage: developerMessage ?? null,
  responsetype: responsetype ?? null,
  response: response ?? null,
  exception: exception ?? null,
});

export const failureEnvelope: ErrorBody = ({ status, code, message }) =>
  envelope({ code: status, message, developerMessage: code, exception: message });

export const deleted = envelope({ responsetype: 'java.lang.Boolean', response: true });
