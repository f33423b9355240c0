import { z } from 'zod';
import type { Datastore } from '@shared/datastores/datastore';
import { operationStatus, operationType, type Operation, type OperationDetail } from '@shared/operations/operation';
import type { Call } from '@shared/procedures';
import { routesUnder, type App } from '../family';
import { settingsBody, settingsOf, shownSettings } from './settings';
import { containerOf, datastoreOf, numbered, offsetOf, ofNumber, paged, paging, shownVerdict } from './shapes';

const route = routesUnder('Operations');
const listing = paging.extend({
  datastore: numbered.optional(),
  operation_type: operationType.optional(),
  result: operationStatus.optional(),
  container: z.string().optional(),
  search: z.string().optional(),
  date: z.iso.date().optional(),
  sort: z.enum(['created', 'duration']).optional(),
  order: z.enum(['asc', 'desc']).optional(),
});

function summary(operation: Operation, datastores: Datastore[]) {
  const { id, createdAt, settings, counts } = operation;
  const datastore = datastores.find((each) => each.id === settings.datastoreId);
  return {
    id,
    created: createdAt,
    start_time: createdAt,
    end_time: operation.endedAt,
    result: operation.status,
    verdict: operation.verdict,
    message: operation.message,
    progress: operation.progress,
    triggered_by: operation.triggeredBy,
    datastore: datastore ? datastoreOf(datastore) : null,
    schedule: operation.schedule,
    ...shownSettings(settings),
    // The reference's settings for its own inference, which Assay does not have.
    max_count_testing_sample: null,
    histogram_max_distinct_values: null,
    percent_testing_threshold: null,
    high_correlation_threshold: null,
    status: {
      total_containers: counts.tables,
      containers_analyzed: counts.tablesDone,
      containers_failed: counts.tablesFailed,
      partitions_analyzed: counts.partitions,
      records_processed: counts.records,
      fields_profiled: counts.fields,
      checks_synchronized: counts.checksSynchronised,
      checks_changed: counts.checksChanged,
      changes_suggested: counts.changesSuggested,
      checks_failed: counts.checksFailed,
    },
    tags: settings.tags,
  };
}

const details = ({ results, log }: OperationDetail) => ({
  containers: results.map(({ datasetId, table, kind }) => containerOf(datasetId, table, kind)),
  container_profiles: results
    .filter(({ endedAt }) => endedAt !== null)
    .map((result) => ({
      id: result.versionId,
      created: result.endedAt,
      parent_profile_id: null,
      container: containerOf(result.datasetId, result.table, result.kind),
      records_count: result.portion?.countSourceRows ?? result.records,
      records_processed: result.records,
      checks_synchronized: result.checksSynchronised,
      checks_failed: result.checksFailed,
      check_changes: result.checkChanges.map(({ checkId, ...change }) => ({ check_id: checkId, ...change })),
      analysis_id: result.analysisId,
      field_profiles_count: result.fields,
      result: result.status,
      verdict: result.verdict && shownVerdict(result.verdict),
      message: result.message,
    })),
  logs: log,
});

async function shown(call: Call, { id }: { id: number }) {
  const operation = await call('operations.get', { operationId: id });
  return { ...summary(operation, await call('datastores.list', {})), ...details(operation) };
}

export function operations(app: App): void {
  app.post(
    '/api/operations/run',
    route('write', 'Start a profile or a scan', { body: settingsBody }),
    async ({ call, body }) => shown(call, await call('operations.run', { settings: settingsOf(body) })),
  );

  app.get(
    '/api/operations',
    route('read', 'List operations, without their containers', { querystring: listing }),
    async ({ call, query }) => {
      const { items, total } = await call('operations.list', {
        filter: {
          datastoreId: query.datastore,
          types: query.operation_type && [query.operation_type],
          statuses: query.result && [query.result],
          table: query.container,
          search: query.search,
          day: query.date,
        },
        sort: query.sort,
        descending: query.order !== 'asc',
        offset: offsetOf(query),
        limit: query.size,
      });
      const datastores = await call('datastores.list', {});
      return paged(
        items.map((operation) => summary(operation, datastores)),
        total,
        query,
      );
    },
  );

  app.get(
    '/api/operations/:id',
    route('read', 'An operation, as a page of one', { params: ofNumber }),
    async ({ call, params }) => paged([await shown(call, params)], 1, paging.parse({})),
  );

  for (const [path, name, summary] of [
    ['abort', 'operations.abort', 'Abort an operation'],
    ['run', 'operations.resume', 'Resume an aborted operation'],
    ['rerun', 'operations.rerun', 'Start a new operation with the same settings'],
  ] as const)
    app.put(`/api/operations/${path}/:id`, route('write', summary, { params: ofNumber }), async ({ call, params }) =>
      shown(call, await call(name, { operationId: params.id })),
    );

  app.delete(
    '/api/operations/:id',
    route('write', 'Delete an operation and its results', { params: ofNumber }),
    async ({ call, params }, reply) => {
      await call('operations.delete', { operationId: params.id });
      return reply.code(204).send();
    },
  );
}
