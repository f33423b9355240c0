import { log as procedures } from '@shared/settings/procedures';
import { family } from '../family';

export default family(procedures, {
  'log.read': async (_, { log }) => ({ path: log.path, entries: await log.read(100) }),
  'log.add': ({ activity, trace }, { log }) => log.write(`In the page: ${activity}`, trace),
});
