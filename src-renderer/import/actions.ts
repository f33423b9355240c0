import type { DatasetDetail } from '@shared/dataset';
import { create } from 'zustand';
import { notifyFailure } from '../components/notify';
import { startImports, type FileRequest } from '../state/imports';
import { host } from '../transport';

/** What the settings dialog is open for. `replaces` is the failed attempt that it tries again. */
export const useImportDraft = create<{ request: FileRequest; replaces?: string } | null>(() => null);

export const setUpImport = (request: FileRequest, replaces?: string): void =>
  useImportDraft.setState({ request, replaces }, true);

export const closeImportDialog = (): void => useImportDraft.setState(null, true);

const requestFor = (path: string, datasetId?: string): FileRequest => ({
  kind: 'file',
  path,
  fileName: path.split(/[\\/]/).findLast(Boolean) ?? path,
  settings: {},
  datasetId,
});

function chooseOne(then: (path: string) => void): void {
  host.chooseFiles({ multiple: false }).then(([path]) => path && then(path), notifyFailure);
}

export const importPaths = (paths: string[]): void => startImports(paths.map((path) => requestFor(path)));

export const importSample = (): void => startImports([{ kind: 'sample', fileName: 'Sample' }]);

export const chooseAndImport = (): void => void host.chooseFiles({ multiple: true }).then(importPaths, notifyFailure);

export const chooseAndSetUp = (): void => chooseOne((path) => setUpImport(requestFor(path)));

export const chooseNewVersion = (datasetId: string): void =>
  chooseOne((path) => startImports([requestFor(path, datasetId)]));

export const setUpReread = ({ id, version, source }: DatasetDetail): void =>
  setUpImport({ kind: 'reread', datasetId: id, fileName: version.fileName, settings: version.settings, source });
