// An Assay in a process of its own, which does what its parent asks.
import { toFailure } from '@shared/errors';
import { openAssay } from '../../src-main/procedures/assay';
import { startServer } from '../../src-main/rest/server';
import { migrations } from '../../src-main/workspace/migrations';

let assay;
const own = {
  async open({ steps = [], ...options }) {
    migrations.push(...steps);
    assay = await openAssay(options);
  },
  serve: async () => (({ url, routes }) => ({ url, routes }))(await startServer(assay, { port: 0 })),
  peakBytes: () => process.resourceUsage().maxRSS * 1024,
  close: () => assay.close(),
};

process.on('message', async ({ id, name, input }) => {
  try {
    process.send({ id, result: await (own[name] ? own[name](input) : assay.call(name, input)) });
  } catch (error) {
    process.send({ id, failure: toFailure(error) });
  }
});
process.on('disconnect', () => process.exit());
