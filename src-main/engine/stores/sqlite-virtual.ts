/**
 * sql.js lacks most modules for virtual tables, so it can neither read those nor tell which ordinary tables they keep
 * their data in. These are the endings of such shadow tables, for SQLite's own modules.
 */
const shadowEndings: [module: RegExp, endings: string[]][] = [
  [/^fts5$/, ['data', 'idx', 'content', 'docsize', 'config']],
  [/^(rtree|rtree_i32|geopoly)$/, ['node', 'rowid', 'parent']],
];

export interface VirtualTable {
  name: string;
  module: string;
  /** What stands between the brackets after the module. */
  parameters: string[];
}

const quoted = `"(?:[^"]|"")*"|'(?:[^']|'')*'|\`[^\`]*\`|\\[[^\\]]*\\]`;
const declaration = new RegExp(`^(?:${quoted}|[^"'\`[])*?\\bUSING\\s+["'\`[]?(\\w+)[^(]*(?:\\((.*)\\))?`, 'is');
const parameter = new RegExp(`(?:${quoted}|[^,])+`, 'g');
const firstWord = new RegExp(`^(?:${quoted}|[^\\s=]+)`);

export function parseVirtualTable(name: string, statement: string): VirtualTable {
  const [, module = '', list = ''] = declaration.exec(statement) ?? [];
  return { name, module: module.toLowerCase(), parameters: list.match(parameter)?.map((text) => text.trim()) ?? [] };
}

export const shadowsOf = ({ name, module }: VirtualTable): string[] =>
  (shadowEndings.find(([pattern]) => pattern.test(module))?.[1] ?? []).map((ending) => `${name}_${ending}`);

const unquoted = (word: string) =>
  /^["'`[]/.test(word) ? word.slice(1, -1).replaceAll(word[0]!.repeat(2), word[0]!) : word;

/** The columns of a full-text table that holds its own text, in `NAME_content` as `c0`, `c1` and so on. */
export function textColumnsOf({ module, parameters }: VirtualTable): string[] | undefined {
  if (module !== 'fts5' || parameters.some((text) => /^content\s*=/i.test(text))) return undefined;
  return parameters.filter((text) => !/^\w+\s*=/.test(text)).map((text) => unquoted(firstWord.exec(text)?.[0] ?? ''));
}
