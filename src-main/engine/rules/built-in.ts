import type { SemanticType } from '@shared/columns/profile';
import type { Category, DataType, RuleGroup } from '@shared/rules/rule';
import type { Column } from './column';
import type { Logic, TableResult } from './logic';
import type { Parameters, ValuesOf } from './parameters';
import type { ScanPlan } from './scan-plan';

export interface BuiltIn<Declarations extends Parameters = Parameters> {
  name: string;
  title: string;
  description: string;
  parameters?: Declarations;
  /** Throws nothing, but gives what is wrong with parameters that are each right by themselves. */
  objection?(params: ValuesOf<Declarations>): string | false;
  /** What a check of it asserts, such as "age is at least 18". `subject` names its columns. */
  sentence(subject: string, params: ValuesOf<Declarations>, columns: string[]): string;
  group: Exclude<RuleGroup, 'custom'>;
  /** The type of each input, by name; null takes any column. */
  inputs: Record<string, DataType | null>;
  moreColumns?: boolean;
  outputs?: string[];
  /** It asserts nothing and cannot fail, so it would only flatter a score. */
  unscored?: true;
  /** It reads only the profile, so it takes no filter, and may apply to every import. */
  fromProfile?: true;
  /** Its form that reads only the profile, which a check asks for with `fileLevel`. */
  fileLevel?: BuiltIn;
  /** Its result where the table lacks a column of the check's. Without one, that is an error. */
  ifAbsent?: TableResult;
  /** The kinds of column that it is suggested for. */
  suits?: SemanticType[];
  /** For a rule that is written in TypeScript: what it makes of one filled cell. */
  forText?(
    params: ValuesOf<Declarations>,
  ): Promise<(text: string) => { tag: string; category: Category; outputs: string[] }>;
  compile(columns: [Column, ...Column[]], params: ValuesOf<Declarations>, plan: ScanPlan): Logic | Promise<Logic>;
}

export const builtIn = <Declarations extends Parameters>(rule: BuiltIn<Declarations>): BuiltIn => rule;

/** "a, b and c", cut short if there are many. */
export function listed(items: string[], word = 'and', most = 6): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}` : (shown[0] ?? 'nothing');
}
