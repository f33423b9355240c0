import { Button } from '@mantine/core';
import { isActive } from '@shared/activity/job';
import { memo } from 'react';
import { JobProgress } from '../components/JobProgress';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { useAnswer } from '../state/answers';
import { dismissAttempt, fileOf, startImports, useAttempts, type FileRequest } from './attempts';
import { useJob } from '../state/jobs';
import { setUpImport } from './actions';
import classes from './import.module.css';
import { PreviewTable } from './PreviewTable';
import { SettingFacts } from './SettingFacts';

export function ImportScreen({ id }: { id: string }) {
  const attempt = useAttempts((attempts) => attempts.find((other) => other.id === id));
  const job = useJob(attempt?.jobId);
  if (!attempt) return null;
  const { request, failure } = attempt;

  if (failure) {
    const retry = () => {
      startImports([request]);
      dismissAttempt(id);
    };
    const settingsMayHelp =
      request.kind !== 'sample' && failure.code !== 'not_found' && failure.code !== 'storage_failed';
    return (
      <FailureNotice title={`${request.fileName} was not imported`} message={failure.message}>
        {settingsMayHelp && (
          <Button variant="filled" onClick={() => setUpImport(request, id)}>
            Try other settings
          </Button>
        )}
        <Button onClick={retry}>Try again</Button>
        <Button onClick={() => dismissAttempt(id)}>Dismiss</Button>
      </FailureNotice>
    );
  }

  return (
    <div className={classes.screen}>
      <h1 className="truncate">Importing {request.fileName}</h1>
      <div className={classes.progress}>{job && isActive(job) && <JobProgress job={job} />}</div>
      {request.kind === 'sample' ? <LoadingNotice label="Reading the sample" /> : <FirstRows request={request} />}
    </div>
  );
}

// Not drawn again at each report of progress.
const FirstRows = memo(function FirstRows({ request }: { request: FileRequest }) {
  // A preview that fails is not reported here: the import fails for the same reason, and says so.
  const preview = useAnswer('imports.preview', { file: fileOf(request), settings: request.settings }).value;
  if (!preview) return <LoadingNotice label="Reading the first rows" />;
  return (
    <>
      <dl className={classes.detected}>
        <SettingFacts applied={preview.settings} given={request.settings} />
      </dl>
      <PreviewTable preview={preview} />
    </>
  );
});
