import { cleanser } from '../cleanser';
import { parameter, withDefault } from '../parameters';
import { visible } from './characters';
import { letterCases } from './letter-case';

export const text = cleanser({
  name: 'cleanse_text',
  title: 'White space and case',
  description:
    'Trims text, makes each run of white space one space, removes invisible characters, and can set the case.',
  field: 'text',
  takesWords: true,
  tags: {
    INVISIBLE_REMOVED: 'Invisible characters were removed.',
    SPACES_TIDIED: 'White space was trimmed, or made a single space.',
    CASE_CHANGED: 'The case was changed.',
    ONLY_INVISIBLE: 'It has nothing but invisible characters.',
  },
  parameters: { case: withDefault(parameter.choice('Case', ['keep', 'lower', 'upper', 'title']), 'keep') },
  prepare: (params) => (given) => {
    const shown = visible(given);
    const tidy = shown.replace(/[\s\x85]+/g, ' ').trim();
    if (tidy === '') return { invalid: 'ONLY_INVISIBLE' };
    const cased = letterCases[params.case](tidy);
    const changes: ('INVISIBLE_REMOVED' | 'SPACES_TIDIED' | 'CASE_CHANGED')[] = [];
    if (shown !== given) changes.push('INVISIBLE_REMOVED');
    if (tidy !== shown) changes.push('SPACES_TIDIED');
    if (cased !== tidy) changes.push('CASE_CHANGED');
    return { text: cased, changes };
  },
});
