import type { BuiltIn } from './built-in';
import type { Parameters, ValuesOf } from './parameters';

/** What a cleanser makes of a filled cell: its standard form, or the tag of what is wrong with it. */
export type Cleansed<Tag extends string = string> = { text: string; changes?: Tag[] } | { invalid: Tag };

/**
 * A rule that puts text in a standard form. It never invents a value, and leaves its own result as it is. A cell whose
 * text comes back unchanged is `VALID`; one that changes is `CLEANSED`, with `changes` as its tags.
 */
export interface Cleanser<Tag extends string = string, Declarations extends Parameters = Parameters> extends Pick<
  BuiltIn<Declarations>,
  'name' | 'title' | 'description' | 'parameters' | 'suits'
> {
  /** `email` gives the input `in_email` and the output `out_email`. */
  field: string;
  /** Any text is a value to it. To the others, a placeholder such as `none` or `?` is a missing value. */
  takesWords?: boolean;
  /** For each tag, a sentence that holds no value: why a cell is invalid, or what was changed. */
  tags: Record<Tag, string>;
  /**
   * A regular expression, in the syntax that JavaScript and RE2 share, that only cells fit which `cleanse` would give
   * back unchanged. Those never leave DuckDB.
   */
  clean?: string;
  /** Gives the function for one run. It may load a library, or throw an `AssayError` about the parameters. */
  prepare(params: ValuesOf<Declarations>): Cleanse<Tag> | Promise<Cleanse<Tag>>;
}

export type Cleanse<Tag extends string = string> = (text: string) => Cleansed<NoInfer<Tag>>;

export const cleanser = <Tag extends string, Declarations extends Parameters>(
  definition: Cleanser<Tag, Declarations>,
): Cleanser => definition;
