import type { Bridge } from '@shared/bridge';
import { AssayError } from '@shared/errors';
import type { Call } from '@shared/procedures';
import { httpBridge } from './browser/bridge';

declare global {
  interface Window {
    assay?: Bridge<File>;
  }
}

const bridge = window.assay ?? httpBridge();

/** Rejects with an `AssayError`, whose message is fit to show. */
export const call: Call = async (name, input) => {
  const answer = await bridge.call(name, input);
  if ('failure' in answer) throw new AssayError(answer.failure.code, answer.failure.message);
  return answer.value as never;
};

/** What only the page's host can do: events, file dialogs and the native theme. */
export const host: Omit<Bridge<File>, 'call'> = bridge;
