import { AssayError } from '@shared/errors';
import { pipelineDefinition, type PipelineDefinition, type PipelineStep } from '@shared/pipelines/pipeline';

/** The key keeps what is typed in a step with it when steps move. */
export type DraftStep = PipelineStep & { key: number };
export type Draft = Omit<PipelineDefinition, 'steps'> & {
  steps: DraftStep[];
  /** Set while the only changes since have been to the names of fields. */
  beforeRenaming?: Draft;
};

export const blank: PipelineDefinition = {
  name: '',
  schema: [{ name: 'id', type: 'string', required: true }],
  steps: [],
  source: null,
  sink: null,
  requestIdField: 'id',
};

export const draftOf = ({ name, schema, steps, source, sink, requestIdField }: PipelineDefinition): Draft => ({
  ...{ name, schema, source, sink, requestIdField },
  steps: steps.map((step, key) => ({ ...step, key })),
});

const contentOf = ({ beforeRenaming, ...content }: Draft) => JSON.stringify(content);
export const differ = (a: Draft, b: Draft): boolean => contentOf(a) !== contentOf(b);

/** Names a place in the definition as the form does. */
function labelOf([part, ...rest]: PropertyKey[]): string {
  const numbers = rest.flatMap((key) => (typeof key === 'number' ? [key + 1] : []));
  if (part === 'steps') return `Step ${numbers[0] ?? ''}`;
  if (part === 'schema') return `Field ${numbers.join('.')}`;
  return { name: 'Name', source: 'Source channel', sink: 'Sink channel' }[String(part)] ?? 'Request identifier';
}

export function finished({ steps, source, sink, beforeRenaming, ...rest }: Draft): PipelineDefinition {
  const { data, error } = pipelineDefinition.safeParse({
    ...rest,
    source: source?.trim() || null,
    sink: sink?.trim() || null,
    steps: steps.map(({ key, ...step }) => step),
  });
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new AssayError('invalid_input', `${labelOf(path)}: ${message}.`);
}
