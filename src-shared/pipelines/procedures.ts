import { pipelineDefinition, type Pipeline } from './pipeline';
import { id, takes } from '../takes';

const pipelineId = id;

export const pipelines = {
  /** By name. */
  'pipelines.list': takes({}).gives<Pipeline[]>(),
  /** `pipelineId`, here and below, may also be the pipeline's name. */
  'pipelines.get': takes({ pipelineId }).gives<Pipeline>(),
  /** Makes a stopped pipeline, or changes the one with `pipelineId`, which keeps running if it was. */
  'pipelines.save': takes({ pipelineId: pipelineId.optional(), definition: pipelineDefinition }).gives<Pipeline>(),
  'pipelines.start': takes({ pipelineId }).gives<Pipeline>(),
  'pipelines.stop': takes({ pipelineId }).gives<Pipeline>(),
  'pipelines.delete': takes({ pipelineId }).gives<null>(),
};
