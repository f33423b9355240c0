import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parsers } from 'prettier/plugins/markdown';

export const root = resolve(import.meta.dirname, '../..');

/** Every page of the manual, by its path from the root. */
export const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];

/** The nodes of these types in a page's syntax tree, in order. */
export const nodesOf = async (page, ...types) =>
  within(await parsers.markdown.parse(readFileSync(join(root, page), 'utf8'))).filter(({ type }) =>
    types.includes(type),
  );

export const textOf = (node) =>
  within(node)
    .map(({ value }) => value ?? '')
    .join('');
