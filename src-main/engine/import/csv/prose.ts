import { isBlank } from './records';

export const countWords = (text: string): number => text.match(/[^ \t]+/g)?.length ?? 0;

export const isSentence = (text: string): boolean => countWords(text) >= 4 && /[.:!?] *$/.test(text);

/** A sentence that was cut into cells at its own commas, each of which a space follows. */
export function isSplitSentence(cells: string[]): boolean {
  const filled = cells.filter((cell) => !isBlank(cell));
  return filled.length > 1 && filled.slice(1).every((cell) => cell.startsWith(' ')) && isSentence(filled.join(''));
}

/** Two cells, such as "Prepared by:" and a name. */
function isLabelledValue(cells: string[]): boolean {
  const [label = '', value, more] = cells.filter((cell) => !isBlank(cell));
  return value !== undefined && more === undefined && /: *$/.test(label) && !/: *$/.test(value);
}

/** A note that takes several cells. */
export const isProse = (cells: string[]): boolean => isLabelledValue(cells) || isSplitSentence(cells);
