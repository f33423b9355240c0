import type { Pipeline, StoredPipeline } from '@shared/pipelines/pipeline';
import { pipelines } from '@shared/pipelines/procedures';
import { channelsOf } from './channels';
import type { Context } from '../context';
import { family } from '../family';
import { judgesFor } from './pipeline-steps';

function changed(context: Context, pipeline: StoredPipeline): Pipeline {
  const channels = channelsOf(context);
  channels.changed();
  return channels.describe(pipeline);
}

export default family(pipelines, {
  'pipelines.list': (_, context) => context.pipelines.list().map((pipeline) => channelsOf(context).describe(pipeline)),
  'pipelines.get': ({ pipelineId }, context) => channelsOf(context).describe(context.pipelines.get(pipelineId)),

  async 'pipelines.save'({ pipelineId, definition }, context) {
    await judgesFor(context, definition, 'invalid_input');
    return changed(context, await context.pipelines.save(pipelineId, context.now(), definition));
  },

  async 'pipelines.start'({ pipelineId }, context) {
    const pipeline = context.pipelines.get(pipelineId);
    if (pipeline.running) return channelsOf(context).describe(pipeline);
    await judgesFor(context, pipeline, 'conflict');
    if (!context.pipelines.get(pipeline.id).running) channelsOf(context).resetCounts(pipeline);
    return changed(context, await context.pipelines.setRunning(pipeline.id, true));
  },

  'pipelines.stop': async ({ pipelineId }, context) =>
    changed(context, await context.pipelines.setRunning(pipelineId, false)),

  async 'pipelines.delete'({ pipelineId }, context) {
    await context.pipelines.delete(pipelineId);
    channelsOf(context).changed();
  },
});
