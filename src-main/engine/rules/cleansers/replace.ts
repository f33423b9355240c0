import { AssayError } from '@shared/errors';
import { cleanser } from '../cleanser';
import { parameter, withDefault } from '../parameters';

const refuse = (fault: string) => new AssayError('invalid_input', `The parameter replacements: ${fault}.`);

export const replace = cleanser({
  name: 'cleanse_replace',
  title: 'Replace from a list',
  description: 'Replaces each whole cell that is in a list, and leaves the others as they are.',
  field: 'value',
  takesWords: true,
  tags: { REPLACED: 'It was replaced from the list.' },
  parameters: {
    replacements: parameter.pairs('Replacements'),
    ignore_case: withDefault(parameter.boolean('Ignore case and surrounding spaces'), false),
  },
  prepare({ replacements, ignore_case }) {
    const keyOf = (text: string) => (ignore_case ? text.trim().toLowerCase() : text);
    const pairs = Object.entries(replacements);
    const list = new Map(pairs.map(([from, to]) => [keyOf(from), to]));
    for (const [from, to] of pairs) {
      if (list.get(keyOf(from)) !== to) throw refuse(`"${from}" has two different replacements`);
      const next = list.get(keyOf(to)) ?? to;
      if (next !== to)
        throw refuse(`"${from}" becomes "${to}", which becomes "${next}". Give each value its final form`);
    }
    return (text) => ({ text: list.get(keyOf(text)) ?? text, changes: ['REPLACED'] });
  },
});
