import type { FastifyPluginAsyncZod, FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import { readBodies } from '../bodies';
import { answerErrors } from '../errors';
import { analyses } from './analyses';
import { datasets } from './datasets';
import { failureEnvelope } from './envelope';
import { merges } from './merges';
import { profiles } from './profiles';
import { relations } from './relations';
import { rules } from './rules';
import { transactions } from './transactions';
import { upload } from './upload-route';

const onWholeDatasets: FastifyPluginCallbackZod = (app, _, done) => {
  app.addHook('preHandler', ({ params }, _, next) => {
    app.uploads.refuseIncomplete((params as { datasetId?: string }).datasetId);
    next();
  });
  for (const add of [profiles, relations, rules, analyses, merges]) add(app);
  done();
};

const family: FastifyPluginAsyncZod = async (app) => {
  answerErrors(app, failureEnvelope);
  readBodies(app);
  datasets(app);
  for (const routes of [upload, transactions, onWholeDatasets]) await app.register(routes);
};

/** The API of ibi Data Quality, but for its login. */
export const ibi: FastifyPluginAsyncZod = async (app) => {
  await app.register(family, { prefix: '/api/v1' });
};
