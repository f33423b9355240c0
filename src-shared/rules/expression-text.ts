/** The words that DuckDB does not take as a bare name, or gives a meaning of its own. */
const reserved = new Set(
  `all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by case cast check
  collate collation column columns concurrently constraint create cross current_catalog current_date current_role
  current_schema current_time current_timestamp current_user default deferrable desc describe distinct do else
  end except false fetch for foreign freeze from full generated glob group having ilike in initially inner
  intersect into is isnull join lambda lateral leading left like limit localtime localtimestamp map natural not
  notnull null offset on only or order outer overlaps pivot pivot_longer pivot_wider placing positional primary
  qualify references returning right select semi session_user show similar some struct summarize symmetric table
  tablesample then to trailing true try_cast tuple union unique unpack unpivot user using variadic verbose when
  where window with`.split(/\s+/),
);

const isReserved = (word: string): boolean => reserved.has(word.toLowerCase());

/** A name as an expression writes it: in double quotes only where it needs them. */
export const writeName = (name: string): string =>
  /^[a-z_]\w*$/i.test(name) && !isReserved(name) ? name : `"${name.replaceAll('"', '""')}"`;

export const writeText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export interface Token {
  kind: 'text' | 'comment' | 'number' | 'function' | 'keyword' | 'name';
  from: number;
  to: number;
  /** For a name, without its quotes. */
  value: string;
}

const token =
  /(?<text>'(?:[^']|'')*'?)|(?<comment>--.*|\/\*[^]*?(?:\*\/|$))|"(?<quoted>(?:[^"]|"")*)"?|(?<number>\d[\d.]*(?:e[+-]?\d+)?)|[\p{L}_][\p{L}\p{M}\p{N}_$]*/giu;
const operatorWords = new Set(['between', 'escape']);

/** Enough of an expression's structure to colour it, complete it and rename in it. It need not compile. */
export function tokensOf(expression: string): Token[] {
  return Array.from(expression.matchAll(token), ({ 0: whole, index: from, groups = {} }) => {
    const to = from + whole.length;
    if (groups.quoted !== undefined) return { kind: 'name', from, to, value: groups.quoted.replaceAll('""', '"') };
    const literal = (['text', 'comment', 'number'] as const).find((kind) => groups[kind] !== undefined);
    const [before, after] = [expression.slice(Math.max(0, from - 40), from), expression.slice(to, to + 40)];
    // The type of a cast or of a literal, and the unit of an interval, are not names even if an input is called so.
    const isType = /(::|\bas\s|\bextract\s*\(|\binterval\s+\S+\s)\s*$/i.test(before) || /^\s*'|^\s+\d/.test(after);
    const isKeyword = isReserved(whole) || operatorWords.has(whole.toLowerCase()) || isType;
    const kind = literal ?? (isKeyword ? 'keyword' : /^\s*\(/.test(after) ? 'function' : 'name');
    return { kind, from, to, value: whole };
  });
}

/** Names are matched in any case, as DuckDB matches them. */
export const renameIn = (expression: string, name: string, newName: string): string =>
  tokensOf(expression)
    .filter(({ kind, value }) => kind === 'name' && value.toLowerCase() === name.toLowerCase())
    .reduceRight((text, { from, to }) => text.slice(0, from) + writeName(newName) + text.slice(to), expression);
