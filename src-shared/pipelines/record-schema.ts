import { z } from 'zod';
import { limits } from '../limits';

const scalarTypes = ['string', 'boolean', 'int32', 'int64', 'double', 'float', 'date', 'date-time', 'base64'] as const;
export type ScalarType = (typeof scalarTypes)[number];
export const fieldTypes = [...scalarTypes, 'array', 'object'] as const;

/** An `array` has `items`, and an `object` has `fields`. */
export interface Shape {
  type: (typeof fieldTypes)[number];
  items?: Shape;
  fields?: Field[];
}

export interface Field extends Shape {
  name: string;
  required?: boolean;
}

/** Where a record that leaves a pipeline carries its verdicts. */
export const verdictField = '_quality';

const fieldName = z
  .string()
  .min(1, 'must not be blank')
  .max(200)
  .regex(/^[^.[\]]*$/, 'must not have a dot or a square bracket')
  .refine((name) => name !== verdictField && name !== '__proto__', 'that name is reserved');

/** Made afresh for each use, so that the only cycles are through the two schemas that OpenAPI has names for. */
const parts = () => ({
  type: z.enum(fieldTypes),
  items: z.lazy(() => shape).optional(),
  fields: z.lazy(() => fieldList).optional(),
});

function checkParts({ type, items, fields }: Shape, context: z.RefinementCtx): void {
  if ((type === 'array') !== (items !== undefined))
    context.addIssue({ code: 'custom', path: ['items'], message: 'an array has items, and no other type has' });
  if ((type === 'object') !== (fields !== undefined))
    context.addIssue({ code: 'custom', path: ['fields'], message: 'an object has fields, and no other type has' });
}

const shape: z.ZodType<Shape, Shape> = z.strictObject(parts()).superRefine(checkParts).meta({ id: 'Shape' });

const fieldList: z.ZodType<Field[], Field[]> = z
  .array(z.strictObject({ name: fieldName, required: z.boolean().optional(), ...parts() }).superRefine(checkParts))
  .min(1, 'needs a field')
  .max(1000)
  .superRefine((fields, context) => {
    for (const [index, { name }] of fields.entries()) {
      if (fields.findIndex((other) => other.name === name) < index)
        context.addIssue({ code: 'custom', path: [index, 'name'], message: `the name ${name} is used twice` });
    }
  })
  .meta({ id: 'Fields' });

/** It looks at what has not been checked yet, so it takes nothing for granted. */
const deeperThan = (levels: number, shapes: unknown): boolean =>
  Array.isArray(shapes) &&
  shapes.some(
    (inner: Shape | null | undefined) =>
      inner && (levels === 0 || deeperThan(levels - 1, [inner.items]) || deeperThan(levels - 1, inner.fields)),
  );

export const recordSchema = z.preprocess((given: Field[], context) => {
  if (deeperThan(limits.nesting, given)) context.addIssue(`may be nested at most ${limits.nesting} levels deep`);
  return given;
}, fieldList);

/** The single values of a record by their paths, such as `id`, `customer.email` and `lines[].price`. */
export function leavesOf(schema: Field[]): Map<string, ScalarType> {
  const leaves = new Map<string, ScalarType>();
  const visit = ({ type, items, fields }: Shape, path: string): void => {
    if (type === 'array') return items && visit(items, `${path}[]`);
    if (type === 'object') return fields?.forEach((field) => visit(field, `${path}.${field.name}`));
    leaves.set(path, type);
  };
  for (const field of schema) visit(field, field.name);
  return leaves;
}

/** The innermost array that a path goes through, or '' if there is none. */
export const arrayOf = (path: string): string => /^.*\[]/s.exec(path)?.[0] ?? '';

/** Of the arrays that some paths go through, the one with the longest path. */
export const innermostArray = (paths: string[]): string =>
  paths.map(arrayOf).reduce((a, b) => (b.length > a.length ? b : a), '');

/** The fields that can tell one request from another. */
export const identifiersOf = (schema: Field[]): string[] =>
  [...leavesOf(schema)].flatMap(([path, type]) =>
    !arrayOf(path) && ['string', 'int32', 'int64'].includes(type) ? [path] : [],
  );
