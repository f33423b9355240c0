import { counted } from '@shared/wording';
import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { invalid, judge } from '../logic';
import { parameter } from '../parameters';

const length = (name: string, bound: 'at least' | 'at most') =>
  builtIn({
    name,
    title: `Has ${bound} some characters`,
    description: `The text has ${bound} a number of characters.`,
    group: 'values',
    inputs: { value: 'STRING' },
    parameters: { value: parameter.count('Characters') },
    sentence: (subject, { value }) => `${subject} has ${bound} ${counted(value, 'character')}`,
    compile([column], { value }) {
      const text = column.as('STRING');
      const [fails, tag, word] = bound === 'at least' ? [sql`<`, 'TOO_SHORT', 'fewer'] : [sql`>`, 'TOO_LONG', 'more'];
      return judge(
        [text],
        invalid(
          sql`length(${text.value}) ${fails} ${value}`,
          tag,
          `${text.name} has ${word} than ${counted(value, 'character')}.`,
        ),
      );
    },
  });

export const minLength = length('minLength', 'at least');
export const maxLength = length('maxLength', 'at most');
