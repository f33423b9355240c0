import type { Caller } from '@shared/accounts/account';
import type { Datastore } from '@shared/datastores/datastore';
import { existing } from '@shared/errors';
import { datastores as procedures } from '@shared/datastores/procedures';
import { routesUnder, type App } from '../family';
import { containerOf, datastoreOf, ofNumber, pageOf, paging } from './shapes';

const route = routesUnder('Datastores');
const path = '/api/datastores';
const created = procedures['datastores.add'].input;
const changed = procedures['datastores.update'].input.omit({ datastoreId: true });

/** Where the data lies is for admins to see. */
const shown = (datastore: Datastore, { rights }: Caller) => ({
  ...datastoreOf(datastore),
  created: datastore.createdAt,
  ...(rights.includes('admin') && { connection: datastore.connection, has_password: datastore.hasPassword }),
});

export function datastores(app: App): void {
  app.get(path, route('read', 'List the datastores', { querystring: paging }), async ({ call, caller, query }) =>
    pageOf(
      (await call('datastores.list', {})).map((each) => shown(each, caller)),
      query,
    ),
  );

  app.post(
    path,
    route('admin', 'Add a datastore, within what the owner has added', { body: created }),
    async ({ call, caller, body }, reply) => reply.code(201).send(shown(await call('datastores.add', body), caller)),
  );

  app.get(`${path}/:id`, route('read', 'A datastore', { params: ofNumber }), async ({ call, caller, params }) => {
    const datastore = (await call('datastores.list', {})).find(({ id }) => id === params.id);
    return shown(existing(datastore, 'datastore'), caller);
  });

  app.get(
    `${path}/:id/containers`,
    route('read', 'What a datastore holds now', { params: ofNumber, querystring: paging }),
    async ({ call, params, query }) => {
      const tables = await call('datastores.tables', { datastoreId: params.id });
      return pageOf(
        tables.map(({ datasetId, name, kind }) => containerOf(datasetId, name, kind)),
        query,
      );
    },
  );

  app.patch(
    `${path}/:id`,
    route('admin', 'Change a datastore', { params: ofNumber, body: changed }),
    async ({ call, caller, params, body }) =>
      shown(await call('datastores.update', { ...body, datastoreId: params.id }), caller),
  );

  app.delete(
    `${path}/:id`,
    route('admin', 'Remove a datastore, and keep its datasets', { params: ofNumber }),
    async ({ call, params }, reply) => {
      await call('datastores.delete', { datastoreId: params.id });
      return reply.code(204).send();
    },
  );
}
