import { Checkbox, Stack, TextInput } from '@mantine/core';
import type { OperationSettings } from '@shared/operations/operation';
import type { Schedule } from '@shared/schedules/schedule';
import { useState } from 'react';
import { Segments } from '../components/Segments';
import { LevelField } from '../inference/LevelField';
import { FormDialog } from '../components/FormDialog';
import { call } from '../transport';
import { titleOf } from './wording';
import classes from './operations.module.css';
import { RowFields, ScopeFields } from './ReadFields';
import { initialTimings, TimingFields, timingLabels } from '../schedules/TimingFields';

const purposes = {
  profile: 'Profiles each dataset as it is now, and infers checks from it.',
  scan: 'Runs the active checks on each dataset as it is now.',
};

interface Props {
  initial: OperationSettings;
  datastoreName: string;
  /** The one to edit. */
  schedule?: Schedule;
  /** Without an operation, a schedule was made. */
  onDone?: (operationId?: number) => void;
  onClose: () => void;
}

export function RunDialog({ initial, datastoreName, schedule, onDone, onClose }: Props) {
  const [settings, setSettings] = useState(initial);
  const [timing, setTiming] = useState(schedule?.timing);
  const [typedName, setName] = useState(schedule?.name ?? '');
  const change = (part: Partial<OperationSettings>) => setSettings({ ...settings, ...part });
  const defaultName = timing && `${timingLabels[timing.kind]} ${settings.type} of ${datastoreName}`.slice(0, 255);

  async function submit() {
    if (!timing) {
      const { id } = await call('operations.run', { settings });
      return onDone?.(id);
    }
    const given = { name: typedName.trim() || defaultName!, settings };
    // Setting a timing starts its count afresh, so one that was not touched is not sent.
    await (schedule
      ? call('schedules.update', {
          ...given,
          scheduleId: schedule.id,
          timing: timing === schedule.timing ? undefined : timing,
        })
      : call('schedules.add', { ...given, timing }));
    onDone?.();
  }

  return (
    <FormDialog
      title={schedule ? `Edit ${schedule.name}` : titleOf({ settings, datastoreName })}
      action={schedule ? 'Save' : timing ? 'Schedule' : 'Run now'}
      size={920}
      aside={<span className="muted">{purposes[settings.type]}</span>}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className={classes.halves}>
        <Stack gap={10}>
          <ScopeFields settings={settings} onChange={change} />
          {settings.datastoreId !== null && <RowFields settings={settings} onChange={change} />}
          {settings.type === 'profile' && (
            <>
              <LevelField level={settings.level} onChange={(level) => change({ level })} />
              <Checkbox
                label="Infer as suggestions, and leave the active checks as they are"
                disabled={settings.level === 0}
                checked={settings.asDraft}
                onChange={(event) => change({ asDraft: event.currentTarget.checked })}
              />
            </>
          )}
        </Stack>
        <Stack gap={10}>
          <Segments
            isField
            label="When"
            options={{ now: !schedule && 'Now', ...timingLabels }}
            value={timing?.kind ?? 'now'}
            onChange={(kind) => setTiming(kind === 'now' ? undefined : initialTimings[kind])}
          />
          {timing ? (
            <>
              <TimingFields timing={timing} onChange={setTiming} />
              <TextInput
                label="Schedule name"
                maxLength={255}
                placeholder={defaultName}
                value={typedName}
                onChange={(event) => setName(event.currentTarget.value)}
              />
            </>
          ) : (
            <p className="muted">It runs once, while you carry on working. A notification says when it ends.</p>
          )}
        </Stack>
      </div>
    </FormDialog>
  );
}
