import { z } from 'zod';
import { charSets } from '@shared/export/export';
import { limits } from '@shared/limits';

export const ofAnalysis = z.object({ analysisId: z.string().max(100) });
export const columnNames = z.array(z.string()).max(limits.columns);

/** Scripts send an empty text or null for what they leave out. */
export const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((given) => (given === '' || given === null ? undefined : given), schema.optional());

export const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false');
export const count = z.coerce.number().int().min(1);

const folded = (text: string) => text.replace(/[\s_-]/g, '').toLowerCase();

/** One of some words, whatever its case, spaces and hyphens. */
export const word = <const Word extends string>(words: readonly Word[]) =>
  z.preprocess((given) => words.find((each) => folded(each) === folded(String(given))) ?? given, z.enum(words));

export const charSet = word(charSets);

/** One of some characters. The reference lists them percent-encoded, so scripts encode them twice. */
const character = <const Mark extends string>(marks: readonly Mark[], spellings: Record<string, Mark>) => {
  const known = new Map([
    ...marks.map((mark) => [encodeURIComponent(mark), mark] as const),
    ...Object.entries(spellings),
  ]);
  return z.preprocess((given) => known.get(String(given).toUpperCase()) ?? given, z.enum(marks));
};

export const delimiter = character([',', '|', ' ', '\t', ';'], { '\\T': '\t' });
export const quote = character(['"', '`'], { '“': '"' });

/** Without the fields that were left out, which would otherwise replace earlier values. */
export const given = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
