import { workspace } from '@shared/activity/procedures';
import { version } from '../../../package.json';
import { family } from '../family';

export default family(workspace, {
  'workspace.status': (_, { folder, warnings }) => ({ folder, version, warnings }),
  'jobs.list': ({ limit }, { jobs }) => jobs.latest(limit),
  'jobs.last': ({ match }, { jobs }) => jobs.last(match),
  'jobs.cancel': ({ jobId }, { jobs }) => jobs.cancel(({ id }) => id === jobId).then(() => null),
  'jobs.wait': ({ jobId }, { jobs }) => jobs.wait(jobId),
  'notifications.list': (_, { notifications }) => notifications.list(),
  'notifications.markRead': (_, { notifications }) => notifications.markRead().then(() => null),
});
