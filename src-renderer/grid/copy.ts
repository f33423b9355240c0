import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { counted, formatCount } from '@shared/wording';
import { notify, notifyFailure } from '../components/notify';
import { call } from '../transport';
import type { RowSource } from './pages';
import { lengthOf, type Block } from './selection';

const mostCells = 1_000_000;
const cellsInRequest = 100_000;

const field = (text: string) => (/[\t\r\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

async function tabSeparated({ rows, columns }: Block, source: RowSource): Promise<string> {
  const step = Math.min(limits.pageRows, Math.ceil(cellsInRequest / lengthOf(columns)));
  const lines: string[] = [];
  for (let offset = rows.start; offset < rows.end; offset += step) {
    const page = await call('rows.page', { ...source, offset, limit: Math.min(step, rows.end - offset), columns });
    for (const { cells } of page.rows) lines.push(cells.map(field).join('\t'));
  }
  return lines.join('\n');
}

/** Puts a block on the clipboard in the form that spreadsheets paste. */
export async function copyBlock(block: Block, source: RowSource): Promise<void> {
  const cells = lengthOf(block.rows) * lengthOf(block.columns);
  try {
    if (cells > mostCells) {
      const message = `${counted(cells, 'cell')} are selected. Select ${formatCount(mostCells)} or fewer.`;
      throw new AssayError('limit_exceeded', message);
    }
    await navigator.clipboard.writeText(await tabSeparated(block, source));
    notify(`Copied ${counted(cells, 'cell')}.`);
  } catch (error) {
    notifyFailure(error, 'Nothing was copied');
  }
}
