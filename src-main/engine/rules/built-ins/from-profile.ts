import type { Profile, Variable } from '@shared/columns/profile';
import { formatShare } from '@shared/wording';
import { builtIn, type BuiltIn } from '../built-in';
import { skipped, type TableResult } from '../logic';
import type { Parameters, ValuesOf } from '../parameters';

type Definition<Declarations extends Parameters> = Omit<BuiltIn<Declarations>, 'group' | 'inputs' | 'compile'> & {
  inputs?: BuiltIn['inputs'];
  judge(subject: { variable: Variable; column: number; profile: Profile }, params: ValuesOf<Declarations>): TableResult;
};

/** Makes a rule of the whole table that needs no scan. It is skipped where there is no such column, or no row. */
export const fromProfile = <Declarations extends Parameters>(rule: Definition<Declarations>): BuiltIn =>
  builtIn({
    group: 'table',
    inputs: { column: null },
    fromProfile: true,
    ifAbsent: skipped('The column is absent.'),
    ...rule,
    compile(columns, params, { table }) {
      const [profile, column] = [table.profile!, columns.at(0)?.index ?? 0];
      const result = rule.judge({ variable: profile.variables[column]!, column, profile }, params);
      return result.status === 'passed' && profile.countRows === 0 ? skipped('There are no rows to check.') : result;
    },
  });

/** Allows for a percentage such as 2.3, which no double holds. */
export const isWithin = (part: number, whole: number, percent: number) => 100 * part <= percent * whole * (1 + 1e-12);
export const shareOf = (part: number, whole: number) => formatShare(whole > 0 ? part / whole : 0);
