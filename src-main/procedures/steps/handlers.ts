import { AssayError } from '@shared/errors';
import { steps } from '@shared/steps/procedures';
import { cleanseStepOf, contentOf } from '@shared/steps/step';
import type { StoredStep } from '../../workspace/steps';
import { ruleBookOf } from '../checks/analysis';
import { family } from '../family';
import { startUpdate } from './update';

function stepIn(list: StoredStep[], stepId: string): StoredStep {
  const step = list.find(({ id }) => id === stepId);
  if (!step) throw new AssayError('not_found', 'That step does not exist. It may have been removed.');
  return step;
}

export default family(steps, {
  'steps.add': ({ datasetId, steps: add }, context) => startUpdate(context, datasetId, 'Change', { add }),

  'steps.switch': ({ datasetId, stepId, enabled }, context) =>
    startUpdate(context, datasetId, `Switch ${enabled ? 'on' : 'off'} a step of`, {
      edit: (list) => list.with(list.indexOf(stepIn(list, stepId)), { ...stepIn(list, stepId), enabled }),
    }),

  'steps.remove': ({ datasetId, stepIds }, context) =>
    startUpdate(context, datasetId, `Remove ${stepIds.length > 1 ? 'steps' : 'a step'} of`, {
      edit: (list) => [...new Set(list).difference(new Set(stepIds.map((id) => stepIn(list, id))))],
    }),

  async 'steps.content'({ datasetId, stepId, offset, limit }, context) {
    const { headings, rows } = contentOf(await context.steps.definitionOf(stepIn(context.steps.of(datasetId), stepId)));
    return { headings, rows: rows.slice(offset, offset + limit), total: rows.length };
  },

  'cleansing.apply'({ datasetId, checkIds }, context) {
    const book = ruleBookOf(context);
    const add = context.checks.activeFor(datasetId).flatMap(({ id, spec }) => {
      const rule = book.find(spec);
      const cleanses = rule && book.isEnabled(rule) && book.isCleanser(rule);
      return cleanses && (checkIds?.includes(id) ?? true) ? [cleanseStepOf(spec)] : [];
    });
    return startUpdate(context, datasetId, 'Cleanse', { add });
  },
});
