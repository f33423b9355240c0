import { once } from 'node:events';
import type { WorkspaceEvent } from '@shared/procedures';

/** Writes to standard output, waiting while its reader catches up. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export const printJson = (value: unknown): Promise<void> => print(`${JSON.stringify(value, null, 2)}\n`);

/** Prints an object of `fields` and then a list that may be too long to hold, with one item on each line. */
export async function printJsonWithList(
  fields: object,
  name: string,
  batches: AsyncIterable<unknown[]> | [],
): Promise<void> {
  await print(JSON.stringify({ ...fields, [name]: [] }).slice(0, -']}'.length));
  let separator = '\n';
  for await (const items of batches) {
    await print(separator + items.map((item) => JSON.stringify(item)).join(',\n'));
    separator = ',\n';
  }
  await print(']}\n');
}

/** Control characters in a user's text could command the terminal. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (character) =>
    character === '\n' || character === '\r' || character === '\t' ? ' ' : '\ufffd',
  );

export const tell = (message: string): void =>
  void process.stderr.write(`${message.split('\n').map(printable).join('\n')}\n`);

export function showProgress(event: WorkspaceEvent): void {
  if (event.type !== 'job' || !process.stderr.isTTY) return;
  const { status, stage, progress } = event.job;
  process.stderr.write(`\r\x1b[K${status === 'running' ? `${stage} ${Math.round(progress * 100)}%` : ''}`);
}

/** Lays rows out in columns under a header. `alignRight` holds the indexes of the columns of figures. */
export function layOut(rows: string[][], alignRight: number[] = [], widest = 28): string {
  const fitted = rows.map((row) =>
    row.map((cell) => {
      const characters = [...printable(cell.slice(0, 2 * widest + 2))];
      return characters.length > widest ? `${characters.slice(0, widest - 1).join('')}…` : characters.join('');
    }),
  );
  const widths = (fitted[0] ?? []).map((_, column) =>
    fitted.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number) =>
    cell[alignRight.includes(column) ? 'padStart' : 'padEnd'](widths[column] ?? 0);
  return fitted.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
