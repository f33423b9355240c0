import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { finished } from 'node:stream/promises';
import type { Job } from '@shared/activity/job';
import type { ParsedInput } from '@shared/procedures';
import { imports } from '@shared/import/procedures';
import { guarded } from '../../engine/export/formulas';
import { previewTable, readTable } from '../../engine/import/read-table';
import { formatRow, standardPunctuation } from '../../engine/import/regular-file';
import { checkUnchanged, copyIn, inspect, linkIn } from '../../workspace/files';
import type { Context } from '../context';
import { family } from '../family';
import { addDelivery, readAgain } from '../datasets/deliveries';

export const withoutExtension = (fileName: string) => fileName.replace(/(?<=.)\.\w{1,8}(\.gz|\.zst)?$/i, '');

function startImport(
  { path, settings, datasetId, name, source = {}, carrySettings }: ParsedInput<'imports.start'>,
  context: Context,
): Promise<Job> {
  const fileName = basename(path);
  const first = datasetId ? undefined : { name: name ?? withoutExtension(fileName), source };
  const request = {
    datasetId: datasetId ? context.datasets.get(datasetId).id : randomUUID(),
    label: `Imported ${fileName}`,
    fileName,
    settings,
    settingsAreComplete: !carrySettings,
    first,
  };
  const job = {
    type: 'import',
    title: `Import ${fileName}`,
    datasetId: request.datasetId,
    requestedBy: context.user,
  } as const;
  return context.jobs.add(job, async (work) => {
    const before = await inspect(path);
    const takeIn = context.durable ? copyIn : linkIn;
    const confirm = context.durable ? undefined : () => checkUnchanged(path, before);
    const imported = before.isFile() ? { path: resolve(path), mode: before.mode, gid: before.gid } : undefined;
    await addDelivery(context, work, { ...request, confirm, imported }, (target) =>
      takeIn(path, before, target, work.signal, work.stage('Copying', 0.1)),
    ).catch(async (error: NodeJS.ErrnoException) => {
      // A file that goes or changes under a reader can break it in many ways, and that is the cause to name.
      if (error.code === 'ENOENT') await inspect(path);
      await confirm?.();
      throw error;
    });
  });
}

export default family(imports, {
  async 'imports.preview'({ file, settings }, { database, datasets, tables }) {
    if ('path' in file) {
      await inspect(file.path);
      return previewTable(database.interactive(), { path: file.path, fileName: basename(file.path), settings });
    }
    const { fileId, fileName } = datasets.get(file.datasetId).version;
    return previewTable(database.interactive(), { path: tables.originalPath(fileId), fileName, settings });
  },

  'imports.start': startImport,

  'imports.sample': (_, context) =>
    startImport(
      { path: join(context.resources, 'sample-orders.csv'), name: 'Sample orders', settings: {}, carrySettings: false },
      context,
    ),

  'imports.reread'({ datasetId, settings }, context) {
    const { fileName } = context.datasets.get(datasetId).version;
    const job = { type: 'import', title: `Read ${fileName} again`, datasetId, requestedBy: context.user } as const;
    return context.jobs.add(job, (work) => readAgain(context, work, datasetId, settings));
  },

  // Only the first lines of each kind are stored, so the file is read again for the rest.
  async 'imports.saveReport'({ datasetId, path }, context) {
    const { datasets, jobs, results, tables, user } = context;
    const { outputFile } = await import('../export/output-file');
    const write = await outputFile(context, { path, replaceIfExists: true }, [datasetId]);
    const { name, version } = datasets.get(datasetId);
    const delivery = datasets.deliveryOf(version);
    return jobs.add(
      { type: 'export', title: `Save the import report of ${name}`, datasetId, requestedBy: user },
      async ({ session, signal, stage }) => {
        const draft = session.file();
        const report = createWriteStream(draft, { mode: 0o600 });
        const written = finished(report);
        // It may fail before it is awaited.
        void Promise.allSettled([written]);
        const add = (...cells: string[]) => report.write(formatRow(cells, standardPunctuation));
        try {
          add('line', 'action', 'kind', 'text');
          const source = tables.sourceOf(delivery, await results.profileOf(delivery));
          await readTable(session, source, stage('Reading', 0.95), ({ line, text }, kind, action) =>
            add(String(line), action, kind, guarded(text)),
          );
        } finally {
          report.end();
          await written;
        }
        await write(createReadStream(draft), signal);
      },
    );
  },
});
