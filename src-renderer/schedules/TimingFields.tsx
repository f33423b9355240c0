import { Chip, Input, TextInput } from '@mantine/core';
import type { Timing } from '@shared/schedules/schedule';
import { Callout } from '../components/Banner';
import { FieldRow } from '../components/FormDialog';
import { useAnswer } from '../state/answers';
import { formatAppointment } from '../wording/times';
import { WholeNumber } from '../datastores/WholeNumber';
import classes from './schedules.module.css';

export const timingLabels = { hourly: 'Hourly', daily: 'Daily', weekly: 'Weekly', monthly: 'Monthly', cron: 'Cron' };

export const initialTimings: Record<Timing['kind'], Timing> = {
  hourly: { kind: 'hourly', every: 1, minute: 0 },
  daily: { kind: 'daily', every: 1, time: '06:00' },
  weekly: { kind: 'weekly', days: [1], time: '06:00' },
  monthly: { kind: 'monthly', every: 1, day: 1, time: '06:00' },
  cron: { kind: 'cron', expression: '0 6 * * 1-5' },
};

const periods = {
  hourly: ['Every (hours)', 168],
  daily: ['Every (days)', 366],
  monthly: ['Every (months)', 12],
} as const;
const weekdays = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

export function TimingFields({ timing, onChange }: { timing: Timing; onChange: (timing: Timing) => void }) {
  const { value: preview, failure } = useAnswer('schedules.preview', { timing });
  return (
    <>
      <FieldRow key={timing.kind}>
        {'every' in timing && (
          <WholeNumber
            label={periods[timing.kind][0]}
            max={periods[timing.kind][1]}
            value={timing.every}
            onChange={(every) => onChange({ ...timing, every })}
          />
        )}
        {timing.kind === 'hourly' && (
          <WholeNumber
            label="At minute"
            min={0}
            max={59}
            value={timing.minute}
            onChange={(minute) => onChange({ ...timing, minute })}
          />
        )}
        {timing.kind === 'monthly' && (
          <WholeNumber label="On day" max={31} value={timing.day} onChange={(day) => onChange({ ...timing, day })} />
        )}
        {timing.kind === 'weekly' && (
          <Input.Wrapper label="On" labelElement="div">
            <Chip.Group
              multiple
              value={timing.days.map(String)}
              onChange={(days) => days.length > 0 && onChange({ ...timing, days: days.map(Number) })}
            >
              <div className={classes.days}>
                {weekdays.map((name, at) => (
                  <Chip key={name} size="xs" radius={6} icon={null} value={String((at + 1) % 7)}>
                    {name}
                  </Chip>
                ))}
              </div>
            </Chip.Group>
          </Input.Wrapper>
        )}
        {timing.kind === 'cron' ? (
          <TextInput
            flex={1}
            classNames={{ input: 'code' }}
            label="Cron expression (UTC)"
            description="Minute, hour, day of the month, month, day of the week"
            value={timing.expression}
            onChange={(event) => onChange({ ...timing, expression: event.currentTarget.value })}
          />
        ) : (
          'time' in timing && (
            <TextInput
              type="time"
              label="At (UTC)"
              required
              defaultValue={timing.time}
              onChange={({ currentTarget: { value } }) => value && onChange({ ...timing, time: value })}
            />
          )
        )}
      </FieldRow>
      <Callout tone={failure ? 'poor' : 'quiet'} role="status" aria-label="Next runs">
        <div>
          {' '}
          {failure?.message ?? <p>{preview?.description}</p>}
          {preview?.nextRuns.slice(0, 3).map((at) => (
            <p key={at} className="muted">
              {formatAppointment(at)}
            </p>
          ))}
        </div>
      </Callout>
    </>
  );
}
