// Imports one file over and over, printing each dataset's id once its job has succeeded, until it is killed.
import { openAssay } from '../../src-main/procedures/assay';

const [folder, path] = process.argv.slice(2);
const assay = await openAssay({ folder, resources: '' });
for (let count = 0; count < 500; count++) {
  const { id } = await assay.call('imports.start', { path });
  console.log((await assay.call('jobs.wait', { jobId: id })).datasetId);
}
