import { z } from 'zod';
import type { Job } from '@shared/activity/job';
import { indexesOf } from '@shared/columns/names';
import { limits } from '@shared/limits';
import type { Call } from '@shared/procedures';
import { attach, sendAs } from './downloads';
import { deleted, envelope } from './envelope';
import { ofAnalysis } from './fields';
import { analysisNamed, attributesOf } from './jobs';
import { match, toSpec } from './matches';
import { ofDataset, routesUnder, type App } from '../family';

const route = routesUnder('Analyses');
/** A column that no rule suits has a `suggestedRule` of null, which scripts pass on. */
const body = z.object({
  matches: z
    .array(match.nullable())
    .max(limits.requestChecks)
    .refine((all) => all.some(Boolean), 'name a rule'),
});

async function start(call: Call, datasetId: string, { matches }: z.output<typeof body>): Promise<Job> {
  const catalog = await call('rules.catalog', {});
  const specs = matches.flatMap((given, place) => (given ? [toSpec(catalog, given, place)] : []));
  const mayLackColumns = new Set(catalog.filter(({ fromProfile }) => fromProfile).map(({ name }) => name));
  const columns = specs.flatMap((spec) => (mayLackColumns.has(spec.rule) ? [] : spec.columns));
  indexesOf(await call('profiles.get', { datasetId }), columns);
  return call('analyses.run', { datasetId, specs });
}

async function summaryOf(call: Call, id: string) {
  const { analysis, job } = await analysisNamed(call, id);
  const { verdict, ...rest } = analysis;
  return { verdict, ...rest, job: job && attributesOf(job) };
}

const answer = ({ id, datasetId }: Job, response: object) =>
  envelope({
    message: id,
    developerMessage: datasetId!,
    responsetype: 'com.tibco.tdq.common.model.butler.CleansingResults',
    response,
  });

export function analyses(app: App): void {
  const run = route('write', 'Run rules', { params: ofDataset, body });
  app.post('/:datasetId/butler', run, async ({ call, params, body }) => {
    const job = await start(call, params.datasetId, body);
    return answer(job, await summaryOf(call, job.id));
  });

  const begin = route('write', 'Start a run of rules', { params: ofDataset, body });
  for (const spelling of ['async', 'asynch']) {
    app.post(`/:datasetId/butler/${spelling}`, begin, async ({ call, params, body }) => {
      const job = await start(call, params.datasetId, body);
      return answer(job, { job: attributesOf(job) });
    });
  }

  const archive = route('read', 'Download the input, profile and results as a zip', { params: ofAnalysis });
  app.get('/valet/analyze/:analysisId/export', archive, async ({ call, params }, reply) => {
    const { analysis } = await analysisNamed(call, params.analysisId);
    const send = sendAs(reply, `${params.analysisId}.zip`, 'application/zip');
    await call('exports.send', { analysisId: analysis.id, send });
    return reply;
  });

  const summary = route('read', 'Download the summary', { params: ofAnalysis });
  app.get('/valet/analyze/:analysisId/summary/export', summary, async ({ call, params }, reply) => {
    const content = await summaryOf(call, params.analysisId);
    return attach(reply, 'summary.json').send(content);
  });

  const remove = route('write', 'Delete an analysis and its merged files', { params: ofAnalysis });
  app.delete('/valet/analyze/:analysisId', remove, async ({ call, params }) => {
    const { analysis } = await analysisNamed(call, params.analysisId);
    await call('analyses.delete', { analysisId: analysis.id });
    return deleted;
  });
}
