import { channelLimits, channelPath, type PipelineDefinition } from '@shared/pipelines/pipeline';
import { verdictField, type Field, type ScalarType, type Shape } from '@shared/pipelines/record-schema';
import type { ChannelRole } from '../../procedures/pipelines/channels';
import { docsPolicy, swaggerPage } from '../docs';
import type { App } from '../family';
import { base, route } from './channels';

type Schema = Record<string, unknown>;
interface Operation {
  parameters?: { in: string }[];
}

const scalars: Record<ScalarType, Schema> = {
  string: { type: 'string' },
  boolean: { type: 'boolean' },
  int32: { type: 'integer', format: 'int32' },
  int64: { type: 'integer', format: 'int64' },
  double: { type: 'number', format: 'double' },
  float: { type: 'number', format: 'float' },
  date: { type: 'string', format: 'date' },
  'date-time': { type: 'string', format: 'date-time' },
  base64: { type: 'string', contentEncoding: 'base64' },
};

const text = { type: 'string' };
const category = { ...text, enum: ['VALID', 'CLEANSED', 'MISSING', 'INVALID'] };
const objectOf = (properties: Schema, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const listOf = (items: Schema) => ({ type: 'array', items });
const step = { rule: text, fields: listOf(text), tag_value: text, tag_category: category };
const verdicts = objectOf({
  pipeline: text,
  tag_category: category,
  steps: listOf(objectOf({ ...step, outputs: { type: 'object', additionalProperties: text } }, Object.keys(step))),
});

function schemaOf({ type, items, fields }: Shape, required = false): Schema {
  const schema = type === 'array' ? listOf(schemaOf(items!)) : type === 'object' ? recordOf(fields!) : scalars[type];
  return required ? schema : { ...schema, type: [schema.type, 'null'] };
}

const recordOf = (fields: Field[]) =>
  objectOf(
    Object.fromEntries(fields.map((field) => [field.name, schemaOf(field, field.required)])),
    fields.flatMap(({ name, required }) => (required ? [name] : [])),
  );

function outputOf({ schema }: PipelineDefinition): Schema {
  const { properties, required } = recordOf(schema);
  return objectOf({ ...properties, [verdictField]: verdicts }, [...required, verdictField]);
}

/** A request's identifier must be there, whatever its field says. */
const requiring = (fields: Field[], [name, ...inner]: string[]): Field[] =>
  fields.map((field) =>
    field.name === name ? { ...field, required: true, fields: field.fields && requiring(field.fields, inner) } : field,
  );

const combined = (word: 'allOf' | 'anyOf', schemas: Schema[]) =>
  schemas.length === 1 ? schemas[0]! : { [word]: schemas };
const content = (schema: Schema, type = 'application/json') => ({ content: { [type]: { schema } } });
const batchOf = (record: Schema) => ({
  required: true,
  description: 'An array of records. One record may also be sent by itself.',
  ...content({ ...listOf(record), maxItems: channelLimits.records }),
});

/** What `/data` takes and gives in each role. A channel may serve several pipelines. */
const dataOf: Record<ChannelRole, (pipelines: PipelineDefinition[]) => object> = {
  source: (pipelines) => ({
    summary: 'Send records to each running pipeline',
    parameters: [],
    requestBody: batchOf(
      combined(
        'allOf',
        pipelines.map(({ schema }) => recordOf(schema)),
      ),
    ),
    responses: {
      200: {
        description: 'They are processed.',
        ...content(objectOf({ records: { type: 'integer' }, pipelines: listOf(text) })),
      },
      500: { description: 'No pipeline of this source is running.' },
    },
  }),
  sink: (pipelines) => ({
    responses: {
      200: {
        description: 'The data of each event is one record.',
        ...content(combined('anyOf', pipelines.map(outputOf)), 'text/event-stream'),
      },
    },
  }),
  pipeline: ([pipeline]) => ({
    summary: 'Send records, and wait for what comes out',
    requestBody: batchOf(recordOf(requiring(pipeline!.schema, pipeline!.requestIdField!.split('.')))),
    responses: {
      200: { description: 'The records, with their verdicts.', ...content(listOf(outputOf(pipeline!))) },
      404: { description: 'The pipeline is stopped.' },
    },
  }),
};

const titles: Record<ChannelRole, string> = { source: 'Source channel', sink: 'Sink channel', pipeline: 'Pipeline' };

/** A Swagger page for each channel. The names of its fields are the workspace's own, so it needs credentials. */
export function descriptions(app: App): void {
  async function describe(name: string) {
    const { role, pipelines } = (await app.assay.channels()).at(name);
    const { openapi, info, paths, components } = app.swagger() as unknown as {
      openapi: string;
      info: { version: string };
      paths: Record<string, Record<string, Operation>>;
      components: { securitySchemes: object };
    };
    const pathOf = (end: string, method: string, own: object = {}) => {
      const general = paths[`${channelPath('{name}')}${end}`]![method]!;
      const parameters = general.parameters?.filter((parameter) => parameter.in !== 'path');
      return { [end]: { [method]: { ...general, parameters, ...own } } };
    };
    return {
      openapi,
      info: { title: `${titles[role]} ${name}`, version: info.version },
      servers: [{ url: channelPath(name) }],
      components: { securitySchemes: components.securitySchemes },
      paths: {
        ...pathOf('/login', 'post'),
        ...pathOf('/data', role === 'sink' ? 'get' : 'post', dataOf[role](pipelines)),
        ...pathOf('/logout', 'post'),
      },
    };
  }

  app.get(base, route("A channel's own Swagger page"), async ({ params }, reply) => {
    await describe(params.name);
    return reply.type('text/html; charset=utf-8').header('content-security-policy', docsPolicy).send(swaggerPage);
  });
  // The page asks for `json`.
  for (const file of ['openapi.json', 'json']) {
    const document = route("A channel's OpenAPI document, with its schema", { hide: file === 'json' });
    app.get(`${base}/${file}`, document, ({ params }) => describe(params.name));
  }
}
