import type { Profile, SemanticType, Variable } from '@shared/columns/profile';
import type { Category, DataType, RuleGroup } from '@shared/rules/rule';
import type { Column } from './column';
import type { Logic, TableResult } from './logic';
import type { Parameters, ValuesOf } from './parameters';
import type { ScanPlan } from './scan-plan';

interface Described<Declarations extends Parameters> {
  name: string;
  title: string;
  description: string;
  parameters?: Declarations;
  /** Throws nothing, but gives what is wrong with parameters that are each right by themselves. */
  objection?(params: ValuesOf<Declarations>): string | false;
  /** What a check of it asserts, such as "age is at least 18". `subject` names its columns. */
  sentence(subject: string, params: ValuesOf<Declarations>, columns: string[]): string;
}

export interface BuiltIn<Declarations extends Parameters = Parameters> extends Described<Declarations> {
  group: Exclude<RuleGroup, 'custom'>;
  /** The type of each input, by name; null takes any column. */
  inputs: Record<string, DataType | null>;
  moreColumns?: boolean;
  outputs?: string[];
  /** The kinds of column that it is suggested for. */
  suits?: SemanticType[];
  /** For a rule that is written in TypeScript: what it makes of one filled cell. */
  forText?(
    params: ValuesOf<Declarations>,
  ): Promise<(text: string) => { tag: string; category: Category; outputs: string[] }>;
  compile(columns: [Column, ...Column[]], params: ValuesOf<Declarations>, plan: ScanPlan): Logic | Promise<Logic>;
}

/** A rule that is judged from the profile alone. It is skipped where its column is absent, unless it says otherwise. */
export interface FileRule<Declarations extends Parameters = Parameters> extends Described<Declarations> {
  group: 'file';
  inputs: { column?: null };
  ifAbsent?: TableResult;
  judge(subject: { variable: Variable; column: number; profile: Profile }, params: ValuesOf<Declarations>): TableResult;
}

export const builtIn = <Declarations extends Parameters>(rule: BuiltIn<Declarations>): BuiltIn => rule;

export const fileRule = <Declarations extends Parameters>(
  rule: Omit<FileRule<Declarations>, 'group' | 'inputs'> & Partial<Pick<FileRule, 'inputs'>>,
): FileRule => ({ group: 'file', inputs: { column: null }, ...rule });

/** "a, b and c", cut short if there are many. */
export function listed(items: string[], word = 'and', most = 6): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}` : (shown[0] ?? 'nothing');
}
