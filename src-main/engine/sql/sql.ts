/** A piece of SQL. It can only be made here, so text from outside never becomes SQL by accident. */
class Fragment {
  constructor(readonly text: string) {}
}
export type Sql = Fragment;

type Part = Sql | string | number | bigint | boolean | null | readonly Part[];

function render(part: Part): string {
  if (part instanceof Fragment) return part.text;
  if (part === null) return 'NULL';
  switch (typeof part) {
    case 'string': {
      const literal = `'${part.replaceAll("'", "''")}'`;
      // The C interface ends a statement at its first NUL.
      return part.includes('\0') ? `(${literal.replaceAll('\0', "' || chr(0) || '")})` : literal;
    }
    case 'number':
      // A bare 0.1 would be read as a DECIMAL.
      if (!Number.isSafeInteger(part)) return `'${part}'::DOUBLE`;
      return part < 0 ? `(${part})` : String(part);
    case 'bigint':
      return `'${part}'::HUGEINT`;
    case 'boolean':
      return String(part);
    default:
      return part.map(render).join(', ');
  }
}

/** Composes SQL. An interpolated string is a value, and an array is a comma-separated list. */
export function sql(pieces: TemplateStringsArray, ...parts: Part[]): Sql {
  return new Fragment(pieces.reduce((text, piece, index) => text + render(parts[index - 1] ?? null) + piece));
}

export const identifier = (name: string): Sql => new Fragment(`"${name.replaceAll('"', '""')}"`);

/** For `expression-syntax.ts` alone, which has matched the text against a list of words, or the form of a number. */
export const confirmed = (text: string): Sql => new Fragment(text);

export const join = (parts: readonly Sql[], separator: Sql = sql` `): Sql =>
  new Fragment(parts.map((part) => part.text).join(separator.text));

export const allOf = (conditions: readonly Sql[]): Sql =>
  conditions.length === 0 ? sql`true` : sql`((${join(conditions, sql`) AND (`)}))`;

export const anyOf = (conditions: readonly Sql[]): Sql =>
  conditions.length === 0 ? sql`false` : sql`((${join(conditions, sql`) OR (`)}))`;

export const matches = (text: Sql, pattern: string): Sql => sql`regexp_full_match(${text}, ${pattern})`;

/** Escapes text for a regular expression, in the syntax that JavaScript and DuckDB's RE2 share. */
export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** DuckDB takes every path that it reads as a glob. */
export const readablePath = (path: string): Sql => sql`${path.replace(/[*?[]/g, '[$&]')}`;
