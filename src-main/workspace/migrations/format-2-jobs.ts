import type { Part } from './part';

/** A job's `step` is its `stage`, and an operation's status, progress and times move to a job of its own. */
export const format2Jobs: Part[] = [
  `UPDATE jobs SET job = json_set(json_remove(job, '$.step'), '$.stage', '');
  ALTER TABLE jobs ADD operationId INTEGER REFERENCES operations ON DELETE CASCADE;
  CREATE INDEX jobsByOperation ON jobs (
    operationId, status, job ->> '$.result.outcome.status', job ->> 'createdAt', job ->> 'requestedBy'
  ) WHERE operationId IS NOT NULL;
  INSERT INTO jobs (id, status, operationId, job)
    SELECT jobId, state, id, json_object(
      'id', jobId, 'type', 'operation', 'title', '', 'datasetId', NULL, 'requestedBy', triggeredBy, 'status', state,
      'progress', progress, 'stage', '', 'createdAt', createdAt, 'startedAt', createdAt, 'endedAt', endedAt,
      'error', iif(state = 'interrupted', json_object('code', 'cancelled', 'message', message), NULL),
      'result', iif(state = 'succeeded', json_object('outcome', json_object('status', status, 'message', message)), json_object()))
    FROM (SELECT *, 'operation-' || id AS jobId, CASE WHEN status = 'running' THEN status WHEN status <> 'aborted' THEN 'succeeded'
      WHEN message = 'It was aborted.' THEN 'cancelled' ELSE 'interrupted' END AS state FROM operations);`,
  ...['triggeredBy', 'createdAt', 'status', 'message', 'progress', 'endedAt'].map(
    (column) => `ALTER TABLE operations DROP ${column}`,
  ),
  // A schedule kept the time when it was due, and now keeps a time before that. A run that could not start is made up.
  `UPDATE schedules SET record = json_set(json_remove(record, '$.due', '$.startFailure'), '$.after', coalesce(
    iif(record ->> 'startFailure' IS NULL, strftime('%Y-%m-%dT%H:%M:%fZ', record ->> 'due', '-1 second'), NULL),
    record ->> 'since'))`,
];
