import { attempted, call, joined, leaf, mapArgs, nodesOf, tree, type Tree } from './expression-tree';
import { identifier, sql, type Sql } from './sql';

/**
 * DuckDB can be stopped only between batches of 2,048 rows, and does not count the texts of a batch against its memory.
 * So what one row may cost is a small allowance, shared by an expression's calls, and a multiple of the row's own texts.
 */
const most = {
  madeBytes: { shared: 2 ** 16, perInputByte: 4 },
  comparedBytes: { shared: 1500 * 1500, perInputByte: 64 },
  /** Every call that makes text keeps a copy until its batch is done. Past `freeCalls`, they share `bytes`. */
  copies: { freeCalls: 32, bytes: 2 ** 19 },
  /** A regular expression takes this many steps, or `rescannedBytes` squared, only on a text that is made to be slow. */
  searchSteps: 2e8,
  rescannedBytes: 2 ** 15,
};

/** The start of the message of each error that a bound raises. */
export const pastBound = 'Past a limit: ';

/** What a call may cost in one row. `Tree`s, since they depend on the length of the row's texts. */
interface Allowance {
  made: Tree;
  compared: Tree;
}

/** When a call would cost too much, and what it would then do. Nothing, if its literals show that it cannot. */
type Bound = (args: Tree[], allowance: Allowance) => [exceeds: Tree, fault: string] | undefined;

const bytes = (value: Tree) => tree`coalesce(strlen(${value}::VARCHAR), 0)::DOUBLE`;
const total = (values: Tree[]) => joined(values, sql` + `, sql`0`);
const literalBytes = ({ literal }: Tree) => (literal ? Buffer.byteLength(literal.text) : undefined);
const occurrences = (text: Tree, mark: string) =>
  tree`${bytes(text)} - ${bytes(tree`replace(${text}::VARCHAR, ${mark}, '')`)}`;
/** What every call may make, however many share the allowance. */
const smallBytes = 500;

const makes =
  (size: (args: Tree[]) => Tree | undefined): Bound =>
  (args, { made }) => {
    const wanted = size(args);
    return wanted && [tree`${wanted} > ${made}`, 'would make a text far longer than those that it is given'];
  };

/** For a function that compares each byte of one text with each of the other, `atOnce` at a time. */
const compares =
  (atOnce: number): Bound =>
  ([a, b], { compared }) =>
    a && b && (literalBytes(b) ?? Infinity) > most.comparedBytes.perInputByte
      ? [tree`${bytes(a)} * ${bytes(b)} / ${atOnce} > ${compared}`, 'would take too long on texts of this length']
      : undefined;

const padded = makes(([, length]) =>
  !length || Number(length.literal?.text) <= smallBytes ? undefined : tree`TRY_CAST(${length}::VARCHAR AS DOUBLE)`,
);

const concatenated = makes((args) => total(args.map(bytes)));

const separated = makes(
  ([separator, ...parts]) => separator && tree`${total(parts.map(bytes))} + ${parts.length} * ${bytes(separator)}`,
);

const replaced = makes(([text, part, replacement]) => {
  if (!text || !part || !replacement) return undefined;
  if ((literalBytes(replacement) ?? Infinity) <= (literalBytes(part) ?? 1)) return undefined;
  const rest = bytes(tree`replace(${text}::VARCHAR, ${part}::VARCHAR, '')`);
  return tree`${rest} + (${bytes(text)} - ${rest}) / greatest(${bytes(part)}, 1) * ${bytes(replacement)}`;
});

const replacedByPattern = makes(([text, pattern, replacement, options]) => {
  if (!text || !pattern || !replacement || literalBytes(replacement) === 0) return undefined;
  const matchesAs = (mark: string) =>
    bytes(tree`regexp_replace(${text}::VARCHAR, ${pattern}::VARCHAR, ${mark}, ${options ?? ''}::VARCHAR)`);
  // Each backslash may stand for all of a match.
  const groups = tree`${occurrences(replacement, '\\')} * ${bytes(text)}`;
  const everywhere = tree`(${bytes(text)} + 1) * (${bytes(replacement)} + 1) + ${groups}`;
  const counted = tree`${matchesAs('')} + (${matchesAs('x')} - ${matchesAs('')}) * ${bytes(replacement)} + ${groups}`;
  return tree`CASE WHEN ${everywhere} > ${smallBytes} THEN ${counted} END`;
});

const formatted = makes(([format, ...values]) => {
  if (!format) return undefined;
  const fields = tree`array_to_string(regexp_extract_all(${format}::VARCHAR, ${'\\{[^{}]*[{}]'}), '')`;
  const widths = tree`coalesce(list_sum(regexp_extract_all(${fields}, ${'\\d+'})::DOUBLE[]), 0)`;
  const longest = call('greatest', [tree`0`, ...values.map(bytes)]);
  const size = tree`${bytes(format)} + ${widths} + ${occurrences(format, '{')} * ${longest}`;
  // A field within a field takes its width from a value.
  return tree`CASE WHEN regexp_matches(${format}::VARCHAR, ${'\\{[^{}]*:[^{}]*\\{'}) THEN 'inf'::DOUBLE ELSE ${size} END`;
});

/** The longest code, `%c`, gives ten times its length. The format may come before the time. */
const timeFormatted = makes(([first, second]) => {
  const format = first?.literal?.text.includes('%') ? first : second;
  return format && (literalBytes(format) ?? Infinity) > smallBytes ? tree`10 * ${bytes(format)}` : undefined;
});

/** About how many states a pattern has. `{n}` repeats a character, or a group that may be the whole pattern. */
function statesOf(pattern: Tree): Tree {
  const text = pattern.literal?.text;
  if (text === undefined) return tree`${bytes(pattern)} * if(contains(${pattern}::VARCHAR, '{'), 1000, 1)`;
  const repeats = [...text.matchAll(/(\)?)\{(?:\d+,)?(\d+),?\}/g)];
  return tree`${repeats.reduce((sum, [, group, count]) => sum + Number(count) * (group ? text.length : 1), text.length)}`;
}

/** A pattern so small that it is quick on any cell. */
const smallPattern = /^[^{]{0,12}$/;

const searches: Bound = ([text, pattern]) =>
  !text || !pattern || smallPattern.test(pattern.literal?.text ?? '{')
    ? undefined
    : [
        tree`${bytes(text)} * ${statesOf(pattern)} > ${most.searchSteps}`,
        'would take too long on a text of this length',
      ];

/** With a choice and a repetition, as in `a*b|a`, each match may be found only after reading to the end of the text. */
const rescans: Bound = ([text, pattern, , options]) => {
  const written = pattern?.literal?.text;
  const mayRescan = written === undefined || (/\||\)[?*+{]/.test(written) && /[*+]|,\}/.test(written));
  if (!text || !options || !mayRescan || options.literal?.text.includes('g') === false) return undefined;
  return [tree`${bytes(text)} > ${most.rescannedBytes}`, 'would take too long on a text of this length'];
};

/** Accents on one letter are sorted by swapping neighbours. */
const sortsAccents: Bound = ([text]) =>
  text && [tree`regexp_matches(${text}::VARCHAR, ${'\\pM{100}'})`, 'would take too long on so many accents in a row'];

const like = [compares(1)];
/** Every function that may cost more than a small multiple of its arguments. Bounds are tested in order. */
const bounds: Record<string, Bound[]> = {
  ...{ lpad: [padded], rpad: [padded], concat: [concatenated], '||': [concatenated], concat_ws: [separated] },
  ...{ replace: [replaced], format: [formatted], strftime: [timeFormatted], nfc_normalize: [sortsAccents] },
  ...{ regexp_matches: [searches], regexp_full_match: [searches], regexp_extract: [searches] },
  regexp_replace: [searches, rescans, replacedByPattern],
  ...{ levenshtein: [compares(1)], jaro_winkler_similarity: [compares(64)] },
  ...{ '~~': like, '!~~': like, '~~*': like, '!~~*': like },
  ...{ like_escape: like, not_like_escape: like, ilike_escape: like, not_ilike_escape: like },
};

const makesText = ({ name }: Tree) =>
  /^(lower|upper|[lr]?trim|left|right|substr(ing)?|slice|[lr]pad|concat(_ws)?|\|\||(regexp_)?replace|translate|reverse|split_part|strip_accents|nfc_normalize|regexp_extract|format|strftime)$/.test(
    name,
  );
const comparesTexts = ({ name }: Tree) => name === 'levenshtein' || name === 'jaro_winkler_similarity';

/**
 * `value`, or an error in each row where one of `faults` holds. A failed cast is the one error that `TRY` can catch.
 * A call takes this as its argument, since DuckDB would work out a call on literals even in a branch that is not taken.
 */
function unless(faults: [Tree, string][], value: Tree): Tree {
  const message = faults.reduceRight(
    (rest, [exceeds, fault]) => tree`CASE WHEN ${exceeds} THEN ${pastBound + fault} ELSE ${rest} END`,
    tree`'true'`,
  );
  return { ...tree`CASE WHEN ${message}::BOOLEAN THEN ${value} END`, name: 'bound' };
}

/** As `unless`, with a missing value in place of the error. */
const missingIf: typeof unless = (faults, value) =>
  faults.reduceRight((rest, [exceeds]) => tree`CASE WHEN ${exceeds} THEN NULL ELSE ${rest} END`, value);

const fails = (value: Tree) => tree`${attempted(tree`${value} IS NULL`)} IS NULL`;

/** Gives `use` names for values, so that it can mention each many times, and each is still computed once. */
function withNames(values: Tree[], use: (named: Tree[]) => Tree): Tree {
  const varies = values.map((value) => nodesOf(value).some(({ reference }) => reference !== undefined));
  const field = (place: number) => identifier(`v${place}`);
  const body = use(values.map((value, place) => (varies[place] ? leaf(sql`held.${field(place)}`) : value)));
  const places = [...values.keys()].filter((place) => varies[place]);
  const write = ([result, ...held]: Sql[]) =>
    sql`list_transform([{${places.map((place, at) => sql`${field(place)}: ${held[at]!}`)}}], lambda held: ${result!})[1]`;
  return { name: '', args: [body, ...places.map((place) => values[place]!)], write };
}

/** The length of each text that a node reads. Of a group's texts, it is that of the longest. */
function inputsOf(node: Tree, isTextName: (name: string) => boolean, inGroup = false): [string, Tree][] {
  if (node.reference === undefined)
    return node.args.flatMap((arg) => inputsOf(arg, isTextName, inGroup || Boolean(node.isAggregate)));
  if (!isTextName(node.reference)) return [];
  return [[node.reference.toLowerCase(), inGroup ? tree`max(${bytes(node)})` : bytes(node)]];
}

/** `a || b || c` as one call, which needs one bound. */
function chained(node: Tree): Tree {
  const parts = (each: Tree): Tree[] => (each.name === '||' ? each.args.flatMap(parts) : [each]);
  return node.name === '||' ? { ...joined(parts(node), sql` || `, sql``), name: '||' } : node;
}

const isCalculated = (arg: Tree) =>
  arg.reference === undefined && nodesOf(arg).some(({ reference }) => reference !== undefined);

/** Makes each call fail, in a row, before it would take more than its share of time or memory there. */
export function withBounds(root: Tree, isTextName: (name: string) => boolean): Tree {
  const nodes = nodesOf(root);
  const [makers, comparers] = [makesText, comparesTexts].map((test) => nodes.filter(test).length || 1) as [
    number,
    number,
  ];
  const allowanceFor = (input: Tree): Allowance => ({
    made: tree`${Math.max(smallBytes, most.madeBytes.shared / makers)} + ${most.madeBytes.perInputByte} * ${input}`,
    compared: tree`(${most.comparedBytes.shared} + ${most.comparedBytes.perInputByte} * ${input}) / ${comparers}`,
  });

  const bounded = (given: Tree, isCopied: boolean, guard: typeof unless): Tree => {
    if (given.reference !== undefined && isCopied && makers > most.copies.freeCalls && isTextName(given.reference)) {
      const exceeds = tree`${bytes(given)} > ${most.copies.bytes / makers}`;
      return guard([[exceeds, 'The expression has too many text functions for a text of this length']], given);
    }
    const written = chained(given);
    const node = mapArgs(written, (arg) => bounded(arg, isCopied || makesText(written), guard));
    if (node.name === 'try' && guard === unless && nodesOf(node).some(({ name }) => name === 'bound')) {
      // A user's TRY must not hide a bound's error, which is one that goes away when the bounds raise none.
      const isPastBound = tree`${fails(node.args[0]!)} AND NOT ${fails(bounded(written.args[0]!, isCopied, missingIf))}`;
      const fault = 'A call inside TRY would take too much time or memory';
      return tree`coalesce(${node}, ${unless([[isPastBound, fault]], tree`NULL`)})`;
    }
    if (!bounds[node.name]) return node;
    const label = node.name.replace(/.*(~~|like).*/, 'LIKE');
    const faultsOf = (args: Tree[], input: Tree) =>
      bounds[node.name]!.flatMap((bound): [Tree, string][] => {
        const [exceeds, fault] = bound(args, allowanceFor(input)) ?? [];
        return exceeds ? [[exceeds, `${label} ${fault}`]] : [];
      });
    const guarded = ([input, ...args]: Tree[]) =>
      mapArgs({ ...node, args }, (arg, place) => (place === 0 ? guard(faultsOf(args, input!), arg) : arg));
    const values = [total([...new Map(inputsOf(written, isTextName)).values()]), ...node.args];
    if (faultsOf(node.args, values[0]!).length === 0) return node;
    return node.args.some(isCalculated) ? withNames(values, guarded) : guarded(values);
  };
  return bounded(root, false, unless);
}
