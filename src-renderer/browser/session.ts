import { AssayError, type Failure } from '@shared/errors';
import { rethrowUnless } from '@shared/log';

// A cookie would also go to whatever listens on another port of this host.
const tokenKey = 'assay-token';

const codeInLink = () => new URLSearchParams(location.hash.slice(1)).get('enter');

async function send(path: string, request: RequestInit): Promise<Response> {
  const response = await fetch(`/app/${path}`, request).catch((error: unknown) => {
    rethrowUnless(error, TypeError);
    throw new AssayError('internal', 'Assay does not answer. Check that assay serve is still running.');
  });
  if (response.ok) return response;
  const { code, message } = (await response.json()) as Failure;
  throw new AssayError(code, code === 'unauthorized' ? 'Open the latest link that assay serve printed.' : message);
}

const asJson = (value: unknown) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});

/** Trades the link's code for a token, which later visits from this browser use too. */
export async function enter(): Promise<void> {
  // A new link pasted into this tab differs only after the #, which loads nothing.
  addEventListener('hashchange', () => codeInLink() && location.reload());
  const code = codeInLink();
  if (!code) return;
  history.replaceState(null, '', location.pathname);
  try {
    const { token } = (await (await send('enter', asJson({ code }))).json()) as { token: string };
    localStorage.setItem(tokenKey, token);
  } catch (error) {
    // The token of an earlier visit may still be good. If it is not, the first request says what to do.
    rethrowUnless(error, AssayError);
  }
}

export const request = (path: string, init: RequestInit & { headers?: Record<string, string> } = {}) =>
  send(path, { ...init, headers: { ...init.headers, authorization: `Bearer ${localStorage.getItem(tokenKey)}` } });

export const post = async <Answer>(path: string, value: unknown): Promise<Answer> =>
  (await (await request(path, asJson(value))).json()) as Answer;
