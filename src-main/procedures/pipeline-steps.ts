import { AssayError } from '@shared/errors';
import type { PipelineDefinition, Step } from '@shared/pipeline';
import type { RuleDefinition } from '@shared/rule';
import { counted } from '@shared/wording';
import { recordJudge } from '../engine/rules/record-judge';
import { sameName } from '../workspace/pipelines';
import type { Context } from './context';
import { judgeOf, type RecordJudge } from './judges';

function fitted(judge: RecordJudge, { rule, fields }: Step): RecordJudge {
  if (!judge.rowWise)
    throw new AssayError('invalid_input', `${rule} needs other rows, and a pipeline judges each record alone.`);
  if (judge.inputs.length === fields.length) return judge;
  const wanted = `${counted(judge.inputs.length, 'field')} (${judge.inputs.join(', ')})`;
  throw new AssayError('invalid_input', `${rule} takes ${wanted}, but was given ${fields.length}.`);
}

const saying = (start: string, code: AssayError['code']) => (error: unknown) => {
  throw error instanceof AssayError ? new AssayError(code, `${start}${error.message}`) : error;
};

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
        .catch(saying(`Step ${index + 1}: `, code)),
    ),
  );

/** Refuses a new form of a rule, or with null its switching off, if a running pipeline could not go on. */
export async function keepPipelinesRunning(context: Context, rule: string, next: RuleDefinition | null): Promise<void> {
  for (const { name, steps } of context.pipelines.using(rule).filter(({ running }) => running)) {
    const advice = `The running pipeline ${name} uses ${rule}. Stop it first.`;
    if (!next) throw new AssayError('conflict', advice);
    for (const step of steps.filter((other) => sameName(other.rule, rule))) {
      await recordJudge(context.database.interactive(), context.now, next, step.params)
        .then((judge) => fitted(judge, step))
        .catch(saying(`${advice} The new form does not fit its step: `, 'conflict'));
    }
  }
}
