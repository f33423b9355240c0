import type { z } from 'zod';
import { AssayError } from '@shared/errors';
import type { Output, ParsedInput, ProcedureName } from '@shared/procedures';
import { translatingPaths } from '@shared/takes';
import type { Context } from './context';

/** A handler of a procedure that gives only null returns nothing. */
type Returned<Name extends ProcedureName> = Output<Name> extends null ? void : Output<Name>;
type Handler<Name extends ProcedureName> = (
  input: ParsedInput<Name>,
  context: Context,
) => Returned<Name> | Promise<Returned<Name>>;

/** Procedures that load together. Each checks its input, which may therefore come from anywhere. */
export type Family = Map<string, (input: unknown, context: Context) => unknown>;

function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new AssayError(
    'invalid_input',
    parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`).join('; '),
  );
}

/** Joins a table of procedures to a handler for each. */
export function family<Name extends ProcedureName>(
  table: Record<Name, { input: z.ZodType }>,
  handlers: { [Each in NoInfer<Name>]: Handler<Each> },
): Family {
  return new Map(
    (Object.keys(table) as Name[]).map((name) => [
      name,
      (input, context) => {
        const parsed = translatingPaths(context.pathOf, () => parse(table[name].input, input));
        return handlers[name](parsed as ParsedInput<Name>, context);
      },
    ]),
  );
}
