import { isNumeric } from '../../values/value';
import { passOrFail, skipped } from '../logic';
import { parameter } from '../parameters';
import { fromProfile } from './from-profile';

const extreme = <End extends 'min' | 'max'>(end: End, side: string) =>
  fromProfile({
    name: `${end}_value`,
    title: `Has no number ${side} a limit`,
    description: `No number in the column is ${side} the limit. A column with no numbers is skipped.`,
    parameters: { [end]: parameter.number('Limit') },
    sentence: (subject, params) => `No ${subject} is ${side} ${params[end]}`,
    judge({ variable, column }, params) {
      const [limit, found] = [params[end]!, variable[end]];
      if (!isNumeric(variable.type) || found === null) return skipped('The column has no numbers.');
      const value = typeof found === 'string' ? BigInt(found) : Number(found);
      const endless = variable.countNegativeInfinite !== (end === 'min' ? 0 : variable.countInfinite);
      const passed = !endless && (end === 'min' ? value >= limit : value <= limit);
      const range = { kind: 'range', column, [end === 'min' ? 'max' : 'min']: String(limit), exclusive: true } as const;
      return passOrFail(passed, `${passed ? 'No' : 'A'} number is ${side} ${limit}.`, [range]);
    },
  });

export const [minValue, maxValue] = [extreme('min', 'below'), extreme('max', 'above')];
