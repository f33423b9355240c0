import { z } from 'zod';
import { checkSpec } from '../checks/check';
import { columnSettings, readingSettings } from '../columns/profile';
import { cellText } from '../rules/rule';
import { counted } from '../wording';

/** What a step holds, as a table to show. */
export interface StepContent {
  headings: string[];
  rows: string[][];
}

interface Wording<Kind> {
  /** It names columns, and holds no value from the data, so verdicts and reports may quote it. */
  sentence(step: Kind): string;
  content(step: Kind): StepContent;
}

const kind = <Schema extends z.ZodType>(schema: Schema, wording: Wording<z.output<Schema>>) => ({ schema, ...wording });
const fields = <const Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.strictObject({ step: z.literal(name), ...shape, enabled: z.boolean().optional() });

/** A map from any text to a text. `z.record` would drop the key `__proto__`, which a cell or a header may hold. */
const textMap = z.preprocess(
  (given: Record<string, z.input<typeof cellText>>) =>
    typeof given === 'object' && given !== null && !Array.isArray(given) ? Object.entries(given) : undefined,
  z
    .array(z.tuple([z.string(), cellText]), 'must be a map, such as { a: b }')
    .min(1, 'must not be empty')
    .transform((entries): Record<string, string> => Object.fromEntries(entries)),
);
const texts = z.array(cellText).min(1);
const columnList = (columns: string[]) =>
  columns.length > 4 ? `${columns.slice(0, 3).join(', ')} and ${columns.length - 3} more` : columns.join(', ');

const inWords = (name: string) =>
  name
    .replace(/(?=[A-Z])|_/g, ' ')
    .trim()
    .toLowerCase();
/** A row for each setting. A list or a map has a row for each of its items. */
function settingRows(label: string, value: unknown): string[][] {
  if (typeof value === 'string' || typeof value === 'number') return [[label, String(value)]];
  if (typeof value === 'boolean') return [[label, value ? 'yes' : 'no']];
  return Object.entries(value ?? {}).flatMap(([key, item]) =>
    settingRows(Array.isArray(value) ? label : `${label}: ${key}`, item),
  );
}
const settingsIn = (settings: object): StepContent => ({
  headings: ['Setting', 'Value'],
  rows: Object.entries(settings).flatMap(([name, value]) =>
    settingRows(
      inWords(name).replace(/^./, (first) => first.toUpperCase()),
      value,
    ),
  ),
});
/** `cleanse_usa_zip` is "the USA ZIP rule". A rule of the user's keeps its name. */
const ruleInWords = (rule: string) =>
  rule.startsWith('cleanse_')
    ? `the ${inWords(rule.slice('cleanse_'.length)).replace(/\b(usa|zip|ssn|iban|url)\b/g, (word) => word.toUpperCase())} rule`
    : rule;

const cleanse = kind(
  fields('cleanse', checkSpec.pick({ rule: true, columns: true, params: true, filter: true, join: true }).shape),
  {
    sentence: ({ rule, columns, filter }) =>
      `Cleanse ${filter?.trim() ? 'some rows of ' : ''}${columnList(columns)} with ${ruleInWords(rule)}`,
    content: ({ rule, columns, params, filter, join }) =>
      settingsIn({ rule, column: columns, ...params, onlyRowsWhere: filter, join }),
  },
);

const replace = kind(fields('replace', { column: cellText, values: textMap }), {
  sentence: ({ column, values }) => `Replace ${counted(Object.keys(values).length, 'value')} in ${column}`,
  content: ({ values }) => ({ headings: ['From', 'To'], rows: Object.entries(values) }),
});

const oneEdit = z.strictObject({ where: textMap, from: cellText, to: cellText });
type Edit = z.output<typeof oneEdit>;
/** The edits of a step, in whichever of its two forms it has them. */
export const editsOf = (step: Partial<Edit> & { edits?: Edit[] }): Edit[] => step.edits ?? [step as Edit];
const keyOf = ({ where }: Edit) => JSON.stringify(Object.keys(where).sort());

const edit = kind(
  fields('edit', { column: cellText, ...oneEdit.partial().shape, edits: z.array(oneEdit).min(1).optional() })
    .refine(
      ({ where, from, to, edits }) => [where, from, to].every((part) => (part === undefined) === (edits !== undefined)),
      'needs either where, from and to, or a list of edits',
    )
    .refine(
      ({ edits = [] }) => new Set(edits.map(keyOf)).size <= 1,
      'must name the same columns in the where of each edit',
    ),
  {
    sentence(step) {
      const edits = editsOf(step);
      return `Make ${counted(edits.length, 'edit')} to ${step.column}, by ${columnList(Object.keys(edits[0]!.where))}`;
    },
    content(step) {
      const key = Object.keys(editsOf(step)[0]!.where);
      const rows = editsOf(step).map(({ where, from, to }) => [...key.map((name) => where[name]!), from, to]);
      return { headings: [...key, 'From', 'To'], rows };
    },
  },
);

const deduplicate = kind(
  fields('deduplicate', {
    /** What tells rows apart. Without them, every column does. */
    columns: texts.optional(),
    /** Reviewed duplicates. Each row is given as its texts in `columns`. */
    groups: z.array(z.strictObject({ keep: texts, remove: z.array(texts).min(1) })).optional(),
  }).refine(
    ({ columns, groups = [] }) =>
      groups.every(({ keep, remove }) => [keep, ...remove].every((row) => row.length === columns?.length)),
    'must give each row of its groups one text for each of its columns',
  ),
  {
    sentence: ({ columns, groups }) =>
      groups
        ? `Remove ${counted(groups.flatMap(({ remove }) => remove).length, 'fuzzy duplicate')}`
        : `Remove duplicate rows${columns ? ` by ${columnList(columns)}` : ''}`,
    content: ({ columns = [], groups }) =>
      groups
        ? {
            headings: ['Row', ...columns],
            rows: groups.flatMap(({ keep, remove }) => [
              ['Kept', ...keep],
              ...remove.map((row) => ['Removed', ...row]),
            ]),
          }
        : {
            headings: ['The first row stays, of those that are the same in'],
            rows: columns.length > 0 ? columns.map((name) => [name]) : [['Every column']],
          },
  },
);

const reading = columnSettings.pick({ type: true, decimalMark: true, dateOrder: true, lastYear: true });
/** Says how a column is read from here on, in place of what was said of it before. */
const readAs = kind(fields('readAs', { column: cellText, ...reading.shape }), {
  sentence: ({ column }) => `Change how ${column} is read`,
  content: (step) => settingsIn(Object.fromEntries(readingSettings.map((key) => [key, step[key]]))),
});

const kinds = { cleanse, replace, edit, deduplicate, readAs };
type Schema = (typeof kinds)[keyof typeof kinds]['schema'];

/** Words the refusal of a step whose kind is missing or unknown. */
export function describeUnknownKind({ input }: { input?: unknown }): string {
  const given = (input as { step?: unknown } | null | undefined)?.step;
  const fault =
    typeof given === 'string' ? `there is no step named ${given}` : 'must say its kind, as in { step: replace }';
  return `${fault}. The kinds are ${Object.keys(kinds).join(', ')}`;
}

/** One change to a table. It names columns by their names and rows by their cells, so it can run on any delivery. */
export const step = z.discriminatedUnion(
  'step',
  Object.values(kinds).map(({ schema }) => schema) as [Schema, ...Schema[]],
  { error: describeUnknownKind },
);
export type Step = z.output<typeof step>;
export type StepOf<Kind extends Step['step']> = Extract<Step, { step: Kind }>;

const wordingOf = (given: Step) => kinds[given.step] as Wording<Step>;
export const sentenceOf = (given: Step): string => wordingOf(given).sentence(given);
export const contentOf = (given: Step): StepContent => wordingOf(given).content(given);

/** The step that puts a cleanser check's values in place. */
export const cleanseStepOf = ({ rule, columns, params, filter, join }: Omit<StepOf<'cleanse'>, 'step'>): Step => ({
  step: 'cleanse',
  rule,
  columns,
  params,
  ...(filter !== undefined && { filter }),
  ...(join && { join }),
});

/** What a step did to one table. */
export interface StepEffect {
  countChangedCells: number;
  countRemovedRows: number;
  /** Edits, or reviewed duplicates, whose rows were absent or had changed. They changed nothing. */
  countUnmatched: number;
  /** For a cleanser, the rows that it found invalid and so could not mend. */
  countInvalid?: number;
  /** The columns that it changed or added. */
  columns: string[];
}

/** The step at which a replay stopped. */
export interface Misfit {
  stepId: string;
  cause: string;
}

/** One of a dataset's steps, as it stands for the version in use. */
export interface DatasetStep {
  /** It lasts as long as the step does. */
  id: string;
  sentence: string;
  enabled: boolean;
  /** A `misfit` could not run on this delivery, and the steps after it are `waiting`. */
  state: 'applied' | 'off' | 'misfit' | 'waiting';
  /** Why it is a misfit. */
  cause: string | null;
  /** Given once it is applied, unless an earlier release applied it and kept no count. */
  effect: StepEffect | null;
}
