import { AssayError } from '@shared/errors';
import type { RuleDefinition } from '@shared/rules/rule';
import type { Session } from '../sql/session';
import { compileRule, describeProblem } from './custom-rule';
import { testRule } from './sample';

/** Refuses a rule that does not compile, or that gives one of its examples another result than the expected one. */
export async function checkPublishable(session: Session, now: string, rule: RuleDefinition): Promise<void> {
  const [problem] = (await compileRule(session, rule)).problems;
  if (problem) throw new AssayError('conflict', describeProblem(rule, problem));
  if (!rule.examples) return;

  const refuse = (message: string) =>
    new AssayError('conflict', `The examples of ${rule.name} do not pass. ${message}`);
  const { results, misfits } = await testRule(session, now, rule, rule.examples).catch((error: unknown) => {
    throw error instanceof AssayError && error.code === 'invalid_input' ? refuse(error.message) : error;
  });
  const misfit = misfits.find(({ part }) => part === 'parameterValues');
  if (misfit) throw refuse(`The parameter ${misfit.name}: ${misfit.message}`);
  const faults = rule.examples.expected.flatMap((expected, row) => {
    const found = results[row];
    if (!expected || !found) return [];
    if (found.result !== expected.result)
      return [
        `Row ${row + 1} should be ${expected.result}, but is ${found.result ?? `an error: ${found.message.replace(/\.$/, '')}`}.`,
      ];
    return Object.entries(expected.outputs ?? {}).flatMap(([name, text]) =>
      found.outputs[name] === text
        ? []
        : [`In row ${row + 1}, ${name} should be "${text}", but is "${found.outputs[name] ?? ''}".`],
    );
  });
  if (faults.length > 0)
    throw refuse(`${faults.slice(0, 3).join(' ')}${faults.length > 3 ? ` ${faults.length - 3} more differ.` : ''}`);
}
