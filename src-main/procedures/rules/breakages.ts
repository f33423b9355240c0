import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { rethrowUnless } from '@shared/log';
import type { Breakage } from '@shared/rules/procedures';
import type { Rule, RuleDefinition } from '@shared/rules/rule';
import { parameterOperands, refuseUnsetParameters } from '../../engine/rules/custom-parameters';
import { joinOf } from '../../engine/rules/grouping';
import { rebinding } from '../../engine/rules/rebind';
import { plainTitleOf, RuleBook } from '../../engine/rules/rule-book';
import { sameName } from '../../workspace/pipelines';
import type { Context } from '../context';
import { fitStep } from '../pipelines/pipeline-steps';

/** Throws what keeps a check from running with a form of its rule, whatever its table holds. */
async function fitCheck({ database }: Context, rule: RuleDefinition, spec: CheckSpec): Promise<void> {
  new RuleBook([rule]).boundBy(spec);
  joinOf(rule, spec);
  await parameterOperands(database.interactive(), rule, spec.params);
  refuseUnsetParameters(rule, spec.params);
}

const faultOf = (fitting: Promise<void>): Promise<string | void> =>
  fitting.catch((error: AssayError) => {
    rethrowUnless(error, AssayError);
    return error.message;
  });

/** The active checks and the pipelines' steps that fit the published form of a rule, and would not fit its draft. */
export async function breakagesOf(context: Context, { name, published, draft }: Rule): Promise<Breakage[]> {
  if (!published || !draft) return [];
  const rebind = rebinding(published, draft);
  const found: Breakage[] = [];
  const note = async (user: Omit<Breakage, 'message'>, before: () => Promise<void>, after: Promise<void>) => {
    const message = await faultOf(after);
    if (message && !(await faultOf(before()))) found.push({ ...user, message });
  };
  for (const { spec, datasetId } of context.checks.using(name).filter(({ status }) => status === 'active')) {
    await note(
      { title: `The check “${plainTitleOf(spec)}” of ${context.datasets.get(datasetId!).name}`, pipeline: null },
      () => fitCheck(context, published, spec),
      fitCheck(context, draft, rebind.check(spec)),
    );
  }
  for (const { name: pipeline, steps, running } of context.pipelines.using(name)) {
    for (const [index, step] of steps.entries()) {
      if (!sameName(step.rule, name)) continue;
      await note(
        { title: `Step ${index + 1} of the pipeline ${pipeline}`, pipeline: { name: pipeline, running } },
        () => fitStep(context, published, step),
        fitStep(context, draft, rebind.step(step)),
      );
    }
  }
  return found;
}
