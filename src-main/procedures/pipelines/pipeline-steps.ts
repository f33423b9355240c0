import { AssayError, prefixing } from '@shared/errors';
import type { PipelineDefinition, PipelineStep } from '@shared/pipelines/pipeline';
import type { RuleDefinition } from '@shared/rules/rule';
import { counted } from '@shared/wording';
import { recordJudge } from '../../engine/rules/record-judge';
import type { Context } from '../context';
import { judgeOf, type RecordJudge } from '../records/judges';

function fitted(judge: RecordJudge, { rule, fields }: PipelineStep): RecordJudge {
  if (!judge.rowWise)
    throw new AssayError('invalid_input', `${rule} needs other rows, and a pipeline judges each record alone.`);
  const given = fields.filter((path) => path !== '').length;
  if (judge.inputs.length === given && given === fields.length) return judge;
  const wanted = `${counted(judge.inputs.length, 'field')} (${judge.inputs.join(', ')})`;
  throw new AssayError('invalid_input', `${rule} takes ${wanted}, but was given ${given}.`);
}

/** The judge of each step. If one cannot be had, the error has `code` and names the step. */
export const judgesFor = (
  context: Context,
  { steps }: PipelineDefinition,
  code: AssayError['code'],
): Promise<RecordJudge[]> =>
  Promise.all(
    steps.map((step, index) =>
      judgeOf(context, step.rule, step.params)
        .then((judge) => fitted(judge, step))
        .catch(prefixing(`Step ${index + 1}: `, code)),
    ),
  );

/** Throws what keeps a step from running with a form of its rule. */
export async function fitStep(context: Context, rule: RuleDefinition, step: PipelineStep): Promise<void> {
  fitted(await recordJudge(context.database.interactive(), context.now, rule, step.params), step);
}

/** Refuses to switch off a rule that a running pipeline uses. */
export function keepPipelinesRunning({ pipelines }: Context, rule: string): void {
  const user = pipelines.using(rule).find(({ running }) => running);
  if (user) throw new AssayError('conflict', `The running pipeline ${user.name} uses ${rule}. Stop it first.`);
}
