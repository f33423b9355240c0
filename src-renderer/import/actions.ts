import type { Dataset, DatasetDetail } from '@shared/datasets/dataset';
import { create } from 'zustand';
import { notify, notifyFailure } from '../components/notify';
import { chooseFiles, fileNameOf } from '../files';
import { isRecipePath, offerRecipe, readRecipe } from '../recipes/actions';
import { startImports, type FileRequest } from './attempts';
import { listedDatasets } from '../state/workspace';

/** What the settings dialog is open for. `replaces` is the failed attempt that it tries again. */
export const useImportDraft = create<{ request: FileRequest; replaces?: string } | null>(() => null);

export const setUpImport = (request: FileRequest, replaces?: string): void =>
  useImportDraft.setState({ request, replaces }, true);

export const closeImportDialog = (): void => useImportDraft.setState(null, true);

const requestFor = (path: string, dataset?: Dataset): FileRequest => ({
  kind: 'file',
  path,
  fileName: fileNameOf(path),
  settings: dataset?.version.settings ?? {},
  datasetId: dataset?.id,
});

function chooseOne(then: (path: string) => void): void {
  chooseFiles({ multiple: false }).then(([path]) => path && then(path), notifyFailure);
}

/** A recipe among the files is applied to the others, or by itself is offered to the dataset in view. */
export function importPaths(paths: string[]): void {
  const requests = paths.filter((path) => !isRecipePath(path)).map((path) => requestFor(path));
  const [recipePath, another] = paths.filter(isRecipePath);
  if (another) return notify('Nothing was imported. Use one recipe at a time.');
  if (!recipePath) return startImports(requests);
  void readRecipe(recipePath).then((file) => {
    if (!file) return;
    if (requests.length === 0) return offerRecipe(file);
    startImports(requests.map((request) => ({ ...request, settings: file.recipe.import, recipe: file })));
  });
}

export const importSample = (): void => startImports([{ kind: 'sample', fileName: 'Sample' }]);

export const chooseAndImport = (): void => void chooseFiles({ multiple: true }).then(importPaths, notifyFailure);

export const chooseAndSetUp = (): void => chooseOne((path) => setUpImport(requestFor(path)));

export const chooseDelivery = (datasetId: string): void =>
  chooseOne((path) => {
    const dataset = listedDatasets().find(({ id }) => id === datasetId);
    if (dataset) startImports([requestFor(path, dataset)]);
  });

export const setUpReread = ({ id, version, source }: DatasetDetail): void =>
  setUpImport({ kind: 'reread', datasetId: id, fileName: version.fileName, settings: version.settings, source });
