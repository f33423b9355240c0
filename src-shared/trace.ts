/**
 * Messages quote cells, names and passwords in every way, so none is kept. These openings are the exception: DuckDB's
 * kinds of error, and the fixed words of V8's.
 */
const fixedOpening = new RegExp(
  '^(?:(?:Binder|Catalog|Constraint|Conversion|FATAL|INTERNAL|INTERRUPT|Invalid Input|IO|Not implemented|Out of Memory|' +
    'Out of Range|Parser|Permission|TransactionContext) Error|Cannot (?:read|set) properties of (?:undefined|null)|' +
    'Maximum call stack size exceeded|Invalid (?:array length|string length|time value))',
);
/** A line of a stack that ends in a place in a script, as V8 writes it or as other browsers do. */
const frame = /^(?: {4}at |\S*@).*(?:\.[cm]?[jt]sx?|node:[\w/]+):\d+:\d+\)?$/;
const mostCauses = 4;

/** An error's class, code and stack, and those of its causes, with nothing that could be the user's data. */
export function traceOf(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return `A thrown ${typeof error}`;
  const { message, stack = '', code, syscall } = error as Error & { code?: unknown; syscall?: unknown };
  const cause = error.cause ?? (error as { suppressed?: unknown }).suppressed;
  const codes = [code, syscall].filter((word) => typeof word === 'string' && /^\w{1,40}$/.test(word));
  const heading = [error.constructor.name, ...codes, ...(fixedOpening.exec(message) ?? [])].join(': ');
  // A stack starts with the message, in which a cell of several lines could pass for a frame.
  const lines = stack.replace(`: ${message}`, '').split('\n');
  const trace = [heading, ...lines.filter((line) => frame.test(line))].join('\n');
  return cause === undefined || depth === mostCauses ? trace : `${trace}\nCaused by ${traceOf(cause, depth + 1)}`;
}
