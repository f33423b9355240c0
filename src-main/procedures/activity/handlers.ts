import { workspace } from '@shared/activity/procedures';
import { version } from '../../../package.json';
import { family } from '../family';

export default family(workspace, {
  'workspace.status': (_, { folder, warnings }) => ({ folder, version, warnings }),
  'jobs.list': ({ limit }, { jobs }) => jobs.latest(limit),
  'jobs.last': ({ match }, { jobs }) => jobs.last(match),
  'jobs.unfinished': ({ datasetId }, { jobHistory }) =>
    jobHistory.unfinished().filter((job) => job.datasetId === datasetId),
  'jobs.run': ({ work, ...job }, { jobs, user }) => jobs.add({ ...job, type: 'task', requestedBy: user }, work),
  'jobs.cancel': ({ jobId }, { jobs }) => jobs.cancel(jobId),
  'jobs.wait': ({ jobId }, { jobs }) => jobs.wait(jobId),
  'notifications.list': (_, { notifications }) => notifications.list(),
  'notifications.markRead': (_, { notifications }) => notifications.markRead(),
});
