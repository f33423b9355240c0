import type { Profile, Variable } from '@shared/columns/profile';
import { isPersonalByName } from '../personal/columns';
import { isTemporal } from '../values/value';

/** A stored profile may not have gone by the name. Under `password`, what is not a yes or a no may be the password. */
const isMarked = ({ personalData, name, type, countMismatched }: Variable) =>
  personalData || isPersonalByName(name, countMismatched > 0 && type === 'boolean' ? 'string' : type);

/** In a table of keys and values, the keys stand for the names of columns. */
const holdsPersonalValues = ({ name }: Variable, keys: Variable | undefined) =>
  /(value|val|wert)$/i.test(name) &&
  keys?.type === 'string' &&
  keys.topValues.some(({ value }) => isPersonalByName(String(value), 'string'));

/** For each column, whether a report leaves out all of its values. */
export function personalColumnsOf({ variables, import: { headerRows } }: Profile): boolean[] {
  // With no names to go by, any text or date beside personal data may be a name or a birthday.
  const namesUnknown = headerRows === 0 && variables.some(isMarked);
  return variables.map(
    (variable, index) =>
      isMarked(variable) ||
      holdsPersonalValues(variable, variables[index - 1]) ||
      (namesUnknown && (variable.type === 'string' || isTemporal(variable.type))),
  );
}
