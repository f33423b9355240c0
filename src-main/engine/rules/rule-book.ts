import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { rethrowUnless } from '@shared/log';
import type { RuleDefinition, RuleSummary } from '@shared/rules/rule';
import { counted } from '@shared/wording';
import { listed, type BuiltIn } from './built-in';
import { builtIns } from './built-ins';
import { valuesOf } from './parameters';

export type AnyRule = BuiltIn | RuleDefinition;
export const isCustom = (rule: AnyRule): rule is RuleDefinition => 'conditions' in rule;

const byName = <Rule extends AnyRule>(rules: readonly Rule[]) =>
  new Map(rules.map((rule) => [rule.name.toLowerCase(), rule]));
const supplied = byName(builtIns);
const fileLevelForm = (rule?: BuiltIn) => (rule?.fromProfile ? rule : rule?.fileLevel);

export const isBuiltInName = (name: string): boolean => supplied.has(name.toLowerCase());

const inputNames = (rule: AnyRule) => (isCustom(rule) ? rule.inputs.map(({ name }) => name) : Object.keys(rule.inputs));

/** The values of a built-in rule's parameters. */
export function paramsOf(rule: BuiltIn, given: CheckSpec['params']): Record<string, unknown> {
  const params = valuesOf(rule.parameters ?? {}, given);
  const objection = rule.objection?.(params);
  if (objection) throw new AssayError('invalid_input', objection);
  return params;
}

/** The rules that checks can name: the built-in ones, and some of the user's. */
export class RuleBook {
  private readonly custom: Map<string, RuleDefinition>;

  /** Of two definitions with one name, the later stands. */
  constructor(
    definitions: RuleDefinition[],
    private readonly disabled: ReadonlySet<string> = new Set(),
  ) {
    this.custom = byName(definitions);
  }

  isEnabled({ name }: AnyRule): boolean {
    return !this.disabled.has(name);
  }

  find({ rule, fileLevel }: Pick<CheckSpec, 'rule' | 'fileLevel'>): AnyRule | undefined {
    const name = rule.toLowerCase();
    return fileLevel ? fileLevelForm(supplied.get(name)) : (this.custom.get(name) ?? supplied.get(name));
  }

  get(spec: Pick<CheckSpec, 'rule' | 'fileLevel'>): AnyRule {
    const rule = this.find(spec);
    if (rule) return rule;
    throw new AssayError(
      'invalid_input',
      `There is no ${spec.fileLevel ? 'file-level' : 'built-in or published'} rule named ${spec.rule}.`,
    );
  }

  /** A check's rule, once it is known to have a column for each input, and no filter that it cannot take. */
  boundBy(spec: CheckSpec): AnyRule {
    const rule = this.get(spec);
    if ('fromProfile' in rule && spec.filter?.trim())
      throw new AssayError('invalid_input', 'A file-level rule is judged from the profile, so it takes no filter.');
    const names = inputNames(rule);
    const more = 'moreColumns' in rule && rule.moreColumns;
    const unbound = names[spec.columns.indexOf('')];
    if (unbound !== undefined)
      throw new AssayError('invalid_input', `No column is given for the input ${unbound} of ${rule.name}.`);
    if (more ? spec.columns.length >= names.length : spec.columns.length === names.length) return rule;
    const wanted = `${more ? 'at least ' : ''}${counted(names.length, 'column')}${names.length > 1 ? ` (${names.join(', ')})` : ''}`;
    throw new AssayError('invalid_input', `${rule.name} takes ${wanted}, but was given ${spec.columns.length}.`);
  }

  /** A check's name or, without one, what it asserts. */
  titleOf(spec: CheckSpec): string {
    if (spec.name) return spec.name;
    try {
      const rule = this.boundBy(spec);
      if (!isCustom(rule)) return rule.sentence(listed(spec.columns), paramsOf(rule, spec.params), spec.columns);
    } catch (error) {
      // A check that is wrong is still shown, and says why when it runs.
      rethrowUnless(error, AssayError);
    }
    return plainTitleOf(spec);
  }

  /** The built-in rules, then the user's. `idOf` gives the id of one of those. */
  summaries(idOf: (name: string) => string | null): RuleSummary[] {
    return [...builtIns, ...this.custom.values()].map((rule) => this.summaryOf(rule, idOf));
  }

  /** Whether a rule gives cleansed values. */
  isCleanser(rule: AnyRule | undefined): boolean {
    return rule !== undefined && this.summaryOf(rule).outputs.length > 0;
  }

  summaryOf(rule: AnyRule, idOf: (name: string) => string | null = () => null): RuleSummary {
    const { name, description } = rule;
    const common = { name, description, enabled: this.isEnabled(rule) };
    if (isCustom(rule)) {
      const kinds = {
        STRING: 'text',
        INTEGER: 'integer',
        DECIMAL: 'number',
        BOOLEAN: 'boolean',
        DATE: 'time',
        DATETIME: 'time',
      } as const;
      return {
        ...common,
        id: idOf(name),
        title: name,
        group: 'custom',
        kind: rule.kind,
        inputs: rule.inputs,
        moreColumns: false,
        fromProfile: false,
        fileLevel: false,
        joinedInputs: rule.joinedInputs,
        parameters: rule.parameters.map(({ name, dataType, default: fallback }) => ({
          name,
          label: name,
          kind: kinds[dataType],
          required: false,
          default: fallback,
        })),
        outputs: rule.outputs.map((output) => output.name),
      };
    }
    return {
      ...common,
      id: null,
      title: rule.title,
      group: rule.group,
      kind: 'ROW',
      inputs: Object.entries(rule.inputs).map(([name, dataType]) => ({ name, dataType })),
      moreColumns: Boolean(rule.moreColumns),
      fromProfile: Boolean(rule.fromProfile),
      fileLevel: fileLevelForm(rule) !== undefined,
      joinedInputs: [],
      parameters: Object.entries(rule.parameters ?? {}).map(([name, { schema, ...parameter }]) => ({
        name,
        ...parameter,
      })),
      outputs: rule.outputs ?? [],
    };
  }
}

/** Names a check without its parameters, which may be values from the data. */
export function plainTitleOf({ name, rule, columns }: CheckSpec): string {
  const title = supplied.get(rule.toLowerCase())?.title;
  const what = title ? `“${title}”` : rule;
  return name ?? (columns.length > 0 ? `${what} on ${listed(columns)}` : what);
}
