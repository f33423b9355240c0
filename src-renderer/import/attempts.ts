import { toFailure, type Failure } from '@shared/errors';
import type { ImportSettings, SourceDetails } from '@shared/import/import';
import type { Job } from '@shared/activity/job';
import { create } from 'zustand';
import { notify, notifyFailure } from '../components/notify';
import type { RecipeFile } from '../recipes/actions';
import { call } from '../transport';
import { completion, runJob } from '../state/jobs';
import { go, samePlace, usePlace, type Place } from '../state/navigation';
import { refetch } from '../state/query-client';
import { showDataset } from '../state/views';
import { goHome } from '../state/workspace';

/** A file to read: one on disk, perhaps as a new version of a dataset, or the one that a dataset keeps. */
export type FileRequest = {
  fileName: string;
  settings: ImportSettings;
  /** The settings were reviewed in the dialog, so a new version takes none from the one in use. */
  reviewed?: boolean;
  source?: SourceDetails;
  recipe?: RecipeFile;
} & ({ kind: 'file'; path: string; datasetId?: string } | { kind: 'reread'; datasetId: string });
export type ImportRequest = FileRequest | { kind: 'sample'; fileName: string };

export const fileOf = (request: FileRequest) =>
  request.kind === 'file' ? { path: request.path } : { datasetId: request.datasetId };

/** An import that is running, or that failed and has not been dismissed. */
export interface Attempt {
  id: string;
  request: ImportRequest;
  jobId?: string;
  failure?: Failure;
}

export const useAttempts = create<Attempt[]>(() => []);

let lastId = 0;

const placeOf = (id: string): Place => ({ screen: 'import', id });
const isShown = (id: string) => samePlace(usePlace.getState(), placeOf(id));

const amend = (id: string, change: Partial<Attempt>) =>
  useAttempts.setState((all) => all.map((attempt) => (attempt.id === id ? { ...attempt, ...change } : attempt)), true);

export function dismissAttempt(id: string): void {
  if (isShown(id)) goHome();
  useAttempts.setState((all) => all.filter((attempt) => attempt.id !== id), true);
}

/** Starts them all, and shows the first. */
export function startImports(requests: ImportRequest[]): void {
  const attempts = requests.map((request) => ({ id: String(++lastId), request }));
  useAttempts.setState((all) => [...all, ...attempts], true);
  if (attempts[0]) go(placeOf(attempts[0].id));
  for (const attempt of attempts) void follow(attempt);
}

async function follow({ id, request }: Attempt): Promise<void> {
  try {
    const job = await submit(request);
    amend(id, { jobId: job.id });
    const { datasetId } = await completion(job);
    if (request.kind === 'reread' && request.source) {
      await call('datasets.update', { datasetId: request.datasetId, source: request.source });
    }
    const recipe = request.kind !== 'sample' &&
      request.recipe && { ...request.recipe.recipe, import: request.settings };
    if (datasetId && recipe) {
      await runJob('recipes.apply', { datasetId, recipe }).catch((error) =>
        notifyFailure(error, `${request.fileName} was imported without its recipe`),
      );
    }
    await refetch('datasets.list');
    if (datasetId && isShown(id)) showDataset(datasetId, { tab: recipe ? 'checks' : 'overview' });
    dismissAttempt(id);
  } catch (error) {
    const failure = toFailure(error);
    if (failure.code === 'cancelled') {
      dismissAttempt(id);
      notify(`The import of ${request.fileName} was cancelled.`);
    } else {
      amend(id, { failure });
      if (!isShown(id)) notifyFailure(error, `${request.fileName} was not imported`);
    }
  }
}

function submit(request: ImportRequest): Promise<Job> {
  switch (request.kind) {
    case 'sample':
      return call('imports.sample', {});
    case 'reread':
      return call('imports.reread', { datasetId: request.datasetId, settings: request.settings });
    case 'file': {
      const { path, settings, datasetId, source, reviewed } = request;
      return call('imports.start', { path, settings, datasetId, source, carrySettings: !reviewed });
    }
  }
}
