import { semanticTypes, type ColumnType, type Profile, type Scalar, type Variable } from '@shared/columns/profile';
import { replacePersonal } from '../personal/values';
import { isTemporal } from '../values/value';
import { isCompany } from './meaning';
import { isNamedAs } from './names';

/** Whether a column's name says that it holds personal data or secrets, however dirty its values are. */
export function isPersonalByName(name: string, type: ColumnType): boolean {
  if (type === 'string') return isNamedAs({ name }, 'personal', 'personalText');
  return type !== 'boolean' && type !== 'empty' && isNamedAs({ name }, 'personal');
}

/** Where this share of a column's values are personal, the rest are taken to be, in a form that is not recognised. */
const leastPersonalShare = 0.25;

/** By what the column holds, by its name, or by enough of a sample of its values. */
export function holdsPersonalData(column: Pick<Variable, 'name' | 'type' | 'semanticType'>, sample: Scalar[]): boolean {
  const { name, type, semanticType } = column;
  const texts = sample.map(String);
  if (isPersonalByName(name, type) && !(texts.length > 0 && texts.every(isCompany))) return true;
  if (semanticType) return semanticTypes[semanticType].personal;
  if (type !== 'string') return false;
  const personal = texts.filter((text) => text.length < 100 && replacePersonal(text, '').trim() === '');
  return personal.length >= Math.max(3, leastPersonalShare * texts.length);
}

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
