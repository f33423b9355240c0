import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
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

const onWholeDatasets: FastifyPluginAsyncZod = async (app) => {
  app.addHook('preHandler', ({ params }, _, done) => {
    app.uploads.refuseIncomplete((params as { datasetId?: string }).datasetId);
    done();
  });
  for (const routes of [profiles, relations, rules, analyses, merges]) await app.register(routes);
};

const family: FastifyPluginAsyncZod = async (app) => {
  answerErrors(app, failureEnvelope);
  readBodies(app);
  for (const routes of [upload, datasets, transactions, onWholeDatasets]) await app.register(routes);
};

/** The API of ibi Data Quality, but for its login. */
export const ibi: FastifyPluginAsyncZod = async (app) => {
  await app.register(family, { prefix: '/api/v1' });
};
