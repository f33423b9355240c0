import { readBodies } from '../bodies';
import { answerErrors } from '../errors';
import { addRoutes, type App } from '../family';
import { analyses } from './analyses';
import { datasets } from './datasets';
import { failureEnvelope } from './envelope';
import { merges } from './merges';
import { profiles } from './profiles';
import { relations } from './relations';
import { rules } from './rules';
import { transactions } from './transactions';
import { upload } from './upload-route';

function onWholeDatasets(app: App): void {
  app.addHook('preHandler', ({ params }, _, next) => {
    app.uploads.refuseIncomplete((params as { datasetId?: string }).datasetId);
    next();
  });
  for (const add of [profiles, relations, rules, analyses, merges]) add(app);
}

async function routes(app: App): Promise<void> {
  answerErrors(app, failureEnvelope);
  readBodies(app);
  for (const group of [upload, datasets, transactions, onWholeDatasets]) await addRoutes(app, group);
}

/** The API of ibi Data Quality, but for its login. */
export const ibi = (app: App): Promise<void> => addRoutes(app, routes, '/api/v1');
