import { Document, isPair, isScalar, LineCounter, parseDocument, visit, type Scalar, type YAMLError } from 'yaml';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { rethrowUnless } from '@shared/log';
import { recipe, type Recipe } from '@shared/recipes/recipe';

/** Under these keys a scalar is a cell's text or a name, and must stay as it is written: 01234, 1.10 or True. */
const textKeys = new Set(['params', 'columns', 'examples', 'default', 'join', 'dataset', 'name']);
/** So is everything in a step, but for these fields of it. */
const typedFields = new Set(['enabled', 'lastYear']);

/** The YAML library takes over a second for each megabyte, so a longer recipe is written and read as plain JSON. */
const longRecipe = 2 ** 19;

function keepSpelling(document: Document): void {
  visit(document, {
    Scalar(role, node, path) {
      const keys = path.flatMap((step) => (isPair(step) && isScalar(step.key) ? [String(step.key.value)] : []));
      const inStep = keys[0] === 'steps';
      const isText = inStep ? !typedFields.has(keys[1]!) : keys.slice(1).some((key) => textKeys.has(key));
      const isTyped = typeof node.value === 'number' || typeof node.value === 'boolean';
      if (isText && isTyped && node.source !== String(node.value)) node.value = node.source;
      if (keys.at(-1) === 'name' && isTyped) node.value = node.source;
      // As in `values: { NULL: '' }`.
      if (inStep && role === 'key' && node.value === null) node.value = node.source;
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

/** Undefined unless it is a sound recipe in JSON. A number that JavaScript would spell otherwise stays text. */
function parseJson(text: string): Recipe | undefined {
  const keepSource = (_: string, value: unknown, { source }: { source?: string } = {}) =>
    typeof value === 'number' && source !== String(value) ? source : value;
  try {
    return recipe.safeParse(JSON.parse(text, keepSource)).data;
  } catch (error) {
    rethrowUnless(error, SyntaxError, RangeError);
    return undefined;
  }
}

export const tooLarge = (fileName: string): AssayError =>
  new AssayError(
    'limit_exceeded',
    `${fileName} is too large for a recipe, which may have ${limits.recipeBytes / 2 ** 20} MB, or ${limits.jsonRecipeBytes / 2 ** 20} MB as JSON with no mistake in it.`,
  );

/** Reads YAML or JSON. A mistake is named with its line. */
export function parseRecipe(text: string, fileName: string): Recipe {
  const long = text.length > longRecipe && parseJson(text);
  if (long) return long;
  if (text.length > limits.recipeBytes) throw tooLarge(fileName);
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
    throw refuse(undefined, 'this is not a recipe. A recipe is YAML or JSON with a list under "checks" or "steps".');
  const parsed = recipe.safeParse(content);
  if (parsed.success) return parsed.data;

  const issue = parsed.error.issues[0]!;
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

export function formatRecipe({ steps, rules, checks, ...settings }: Recipe, format: 'yaml' | 'json'): string {
  // Elsewhere in a step an empty list has a meaning: without its `groups`, a step removes every repeat.
  const briefSteps = steps.map((step) => (step.step === 'cleanse' ? brief(step) : step));
  const content = {
    ...brief({ ...settings, rules: rules.map(brief), steps: briefSteps }),
    checks: checks.map(brief),
  };
  const compact = JSON.stringify(content);
  if (compact.length > longRecipe) return `${compact}\n`;
  if (format === 'json') return `${JSON.stringify(content, null, 2)}\n`;
  const document = new Document(content, { aliasDuplicateObjects: false });
  // Without quotes, this text would be read back as YAML's merge key.
  visit(document, { Scalar: (_, node) => void (node.value === '<<' && (node.type = 'QUOTE_DOUBLE')) });
  // The library loses the spaces of a blank line in a block scalar, and in a quoted text that it folds.
  return document.toString({ lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true });
}
