import { Button, Group, SimpleGrid, Switch } from '@mantine/core';
import type { Schedule } from '@shared/schedules/schedule';
import { CalendarClock } from 'lucide-react';
import { useState } from 'react';
import { Callout } from '../components/Banner';
import { askToConfirm } from '../components/Confirmation';
import { DialogButton } from '../components/DialogButton';
import { Fact, Facts } from '../components/Facts';
import { LinkButton } from '../components/LinkButton';
import { AnswerNotice, EmptyNotice } from '../components/Notice';
import { perform } from '../components/notify';
import { Panel } from '../components/Panel';
import { matches, SearchBox } from '../components/SearchBox';
import { RunDialog } from '../operations/RunDialog';
import { useAnswer } from '../state/answers';
import { showRun } from '../operations/state';
import { call } from '../transport';
import { describeInference, describeRows, describeScope, titleOf } from '../operations/wording';
import { formatAppointment, formatMoment } from '../wording/times';
import { RunStatus } from '../activity/Status';

/** Without a `datastoreId`, those of every datastore are listed. */
export function Schedules({ datastoreId }: { datastoreId?: number | null }) {
  const [search, setSearch] = useState('');
  const { value, ...answer } = useAnswer('schedules.list', {});
  if (!value) return <AnswerNotice of="schedules" answer={answer} />;
  const schedules = value.filter(({ settings }) => datastoreId === undefined || settings.datastoreId === datastoreId);
  if (schedules.length === 0)
    return (
      <EmptyNotice
        icon={CalendarClock}
        title="No schedules yet"
        message="Choose Profile or Scan on a datastore, and then how often it should run."
      />
    );
  const found = schedules.filter((schedule) => matches(search, schedule.name, titleOf(schedule)));
  return (
    <>
      <Group justify="space-between" gap={8}>
        <SearchBox label="Find a schedule" text={search} onChange={setSearch} />
        <p className="muted">Schedules run while Assay is open. A missed run is made up once.</p>
      </Group>
      {found.length === 0 && <EmptyNotice icon={CalendarClock} title="No schedule matches" />}
      {found.map((schedule) => (
        <SchedulePanel key={schedule.id} schedule={schedule} />
      ))}
    </>
  );
}

function SchedulePanel({ schedule }: { schedule: Schedule }) {
  const { id: scheduleId, name, settings, enabled, nextRuns, lastRun, startFailure } = schedule;

  const remove = () =>
    askToConfirm({
      title: `Delete ${name}?`,
      message: 'It will not run again. Its past runs stay.',
      onConfirm: () => call('schedules.delete', { scheduleId }),
    });
  const actions = (
    <div className="line">
      <Switch
        mr={8}
        label="Enabled"
        checked={enabled}
        onChange={() => perform('schedules.update', { scheduleId, enabled: !enabled })}
      />
      <DialogButton
        size="compact-sm"
        dialog={(close) => (
          <RunDialog initial={settings} datastoreName={schedule.datastoreName} schedule={schedule} onClose={close} />
        )}
      >
        Edit…
      </DialogButton>
      <Button size="compact-sm" onClick={remove}>
        Delete…
      </Button>
    </div>
  );
  return (
    <Panel title={name} action={actions}>
      {startFailure && (
        <Callout tone="poor" role="alert" style={{ marginBottom: 12 }}>
          <p>
            Its run of {formatMoment(startFailure.at)} could not start. {startFailure.message}
          </p>
        </Callout>
      )}
      <SimpleGrid cols={2} spacing={24} style={{ alignItems: 'start' }}>
        <Facts>
          <Fact label="Runs">{titleOf(schedule)}</Fact>
          <Fact label="Datasets">{describeScope(settings)}</Fact>
          <Fact label="Reads">{describeRows(settings)}</Fact>
          {settings.type === 'profile' && <Fact label="Inference">{describeInference(settings)}</Fact>}
          <Fact label="Last run">
            {lastRun ? (
              <div className="line">
                <RunStatus operation={lastRun} />
                <LinkButton onClick={() => showRun(lastRun.id)}>{formatMoment(lastRun.createdAt)}</LinkButton>
              </div>
            ) : (
              'None yet'
            )}
          </Fact>
        </Facts>
        <Facts>
          <Fact label="When">{schedule.description}</Fact>
          <Fact label="Next runs">
            {enabled
              ? nextRuns.slice(0, 3).map((at) => <p key={at}>{formatAppointment(at)}</p>)
              : 'None until it is enabled'}
          </Fact>
        </Facts>
      </SimpleGrid>
    </Panel>
  );
}
