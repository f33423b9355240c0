import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { AssayError } from '@shared/errors';
import { reports } from '@shared/reports/procedures';
import { withoutPersonalData } from '../../engine/report/masking';
import { reportOn } from '../../engine/report/report';
import type { Session } from '../../engine/sql/session';
import type { Context } from '../context';
import { family } from '../family';
import { currentAnalysisId } from '../checks/fresh-results';
import { outputFile } from '../export/output-file';
import { obtainFindings } from '../problems/handlers';

async function* printed({ printPdf }: Context, session: Session, html: AsyncIterable<string>): AsyncGenerator<Buffer> {
  const page = session.file('.html');
  await writeFile(page, html);
  yield await printPdf!(page);
}

export default family(reports, {
  async 'reports.save'({ datasetId, analysisId, format, showPersonalData, alsoMask, path, replaceIfExists }, context) {
    const { datasets, analyses, results, jobs } = context;
    if (format === 'pdf' && !context.printPdf)
      throw new AssayError('invalid_input', 'Only Assay’s window makes a PDF. Save HTML, and print it from a browser.');
    const write = await outputFile(context, { path, replaceIfExists }, [datasetId]);
    const run = analysisId ?? (await currentAnalysisId(context, datasetId));
    const job = { type: 'export', title: `Export ${basename(path)}`, datasetId, requestedBy: context.user } as const;
    return jobs.add(job, async ({ session, signal, stage }) => {
      const { name, tableName, version: stored } = datasets.get(datasetId);
      const version = {
        ...stored,
        fileName: tableName ?? stored.fileName,
        name: stored.number > 1 ? datasets.nameOf(stored) : '',
      };
      const findings = await obtainFindings(context, session, datasetId, stage('Looking for problems', 0.9));
      stage('Writing', 1);
      const analysis = run ? await analyses.get(run) : null;
      if (analysis && analysis.versionId !== version.id)
        throw new AssayError('invalid_input', `That analysis is not of the version of ${name} that is in use.`);
      const profile = await results.profileOf(version);
      const contents = { name, version, createdAt: context.now(), profile, analysis, findings, masked: false };
      const masked = () =>
        context.tables.use(stored, (table) => withoutPersonalData(session, table, contents, alsoMask));
      const html = reportOn(showPersonalData ? contents : await masked());
      await write(format === 'pdf' ? printed(context, session, html) : html, signal);
    });
  },
});
