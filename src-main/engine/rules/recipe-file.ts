import {
  isPair,
  isScalar,
  LineCounter,
  parseDocument,
  stringify,
  visit,
  type Document,
  type Scalar,
  type YAMLError,
} from 'yaml';
import type { z } from 'zod';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { recipe, type Recipe } from '@shared/recipes/recipe';

/** Under these keys a scalar is a cell's text or a name, and must stay as it is written: 01234, 1.10 or True. */
const textKeys = new Set(['params', 'columns', 'examples', 'default', 'join', 'dataset', 'name']);
const typedKeys = new Set(['businessImpact', 'allowNull', 'shouldBeUnique']);

function keepSpelling(document: Document): void {
  visit(document, {
    Scalar(_, node, path) {
      const keys = path.flatMap((step) => (isPair(step) && isScalar(step.key) ? [String(step.key.value)] : []));
      const isText = keys.slice(1).some((key) => textKeys.has(key)) && !typedKeys.has(keys.at(-1)!);
      const isTyped = typeof node.value === 'number' || typeof node.value === 'boolean';
      if (isText && isTyped && node.source !== String(node.value)) node.value = node.source;
      if (keys.at(-1) === 'name' && isTyped) node.value = node.source;
      if (path.length > 2 * limits.nesting)
        throw new AssayError('limit_exceeded', `A recipe may nest at most ${limits.nesting} levels deep.`);
    },
  });
}

/** The parser's own test compares each key with all before it, which takes seconds in a long list of replacements. */
function repeatedKeyIn(document: Document): Scalar | undefined {
  let repeated: Scalar | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      const keys = items.flatMap(({ key }) => (isScalar(key) && typeof key.value !== 'symbol' ? [key] : []));
      repeated = keys.find(({ value }) => seen.size === seen.add(String(value)).size);
      return repeated && visit.BREAK;
    },
  });
  return repeated;
}

function hintFor({ code }: YAMLError, text: string): string {
  if (code === 'BAD_DQ_ESCAPE') return ' Put a pattern in single quotes, or double each backslash.';
  if (/^\s*```/.test(text)) return ' Remove the lines of ``` around the recipe.';
  if (/^\s*\/\//m.test(text)) return ' A comment starts with #, not //.';
  return text.includes('\u00a0') ? ' The file has no-break spaces. Replace them with plain ones.' : '';
}

/** Reads YAML or JSON. A mistake is named with its line. */
export function parseRecipe(text: string, fileName: string): Recipe {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  const refuse = (offset: number | undefined, message: string) =>
    new AssayError(
      'invalid_input',
      `${fileName}${offset === undefined ? '' : `, line ${lineCounter.linePos(offset).line}`}: ${message}`,
    );
  const [error] = document.errors;
  if (error) {
    throw refuse(error.pos[0], `${error.message.replace(/\.?$/, '.')}${hintFor(error, text)}`);
  }
  keepSpelling(document);
  const repeated = repeatedKeyIn(document);
  if (repeated) throw refuse(repeated.range?.[0], `the key ${String(repeated.value)} is given twice.`);
  let content: unknown;
  try {
    content = document.toJS();
  } catch (cause) {
    throw refuse(undefined, (cause as Error).message);
  }
  if (content === null || typeof content !== 'object' || Array.isArray(content))
    throw refuse(undefined, 'this is not a recipe. A recipe is YAML or JSON with a list under "checks".');
  const parsed = recipe.safeParse(content);
  if (parsed.success) return parsed.data;

  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const path = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  const places = path.map(
    (_, cut) => document.getIn(path.slice(0, path.length - cut), true) as { range?: number[] } | undefined,
  );
  throw refuse(places.find((node) => node?.range)?.range![0], `${issue.path.join('.') || 'recipe'}: ${issue.message}.`);
}

const defaults: Record<string, unknown> = { description: '', severity: 'error', coverage: 1, kind: 'ROW' };

/** Leaves out what reading fills in again. */
function brief(item: object): object {
  const isEmpty = (value: unknown) =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(item).filter(([key, value]) => !isEmpty(value) && value !== defaults[key]));
}

export function formatRecipe({ rules, checks, ...settings }: Recipe, format: 'yaml' | 'json'): string {
  const content = { ...brief({ ...settings, rules: rules.map(brief) }), checks: checks.map(brief) };
  return format === 'json'
    ? `${JSON.stringify(content, null, 2)}\n`
    : stringify(content, { lineWidth: 0, aliasDuplicateObjects: false });
}
