import { passOrFail } from '../logic';
import { parameter, withDefault } from '../parameters';
import { fromProfile, isWithin, shareOf } from './from-profile';

export const typeIs = fromProfile({
  name: 'type_is',
  title: 'Has a type',
  description: "The column's type is the one given, and few enough of its filled cells are mismatched.",
  parameters: {
    type: parameter.choice('Type', ['integer', 'number', 'boolean', 'date', 'string']),
    maxInconsistentPercent: withDefault(parameter.percent('Most mismatched, in percent'), 0),
  },
  sentence: (subject, { type }) => `${subject} has the type ${type}`,
  judge({ variable, column }, { type, maxInconsistentPercent: max }) {
    const wider = { integer: 'number', datetime: 'date' }[variable.type as string];
    if (type !== variable.type && type !== wider) return passOrFail(false, `Its type is ${variable.type}.`);
    const filled = variable.countValid + variable.countMismatched;
    const message = `${shareOf(variable.countMismatched, filled)} of the filled cells are mismatched; the limit is ${max}%.`;
    return passOrFail(isWithin(variable.countMismatched, filled, max), message, [{ kind: 'mismatched', column }]);
  },
});
