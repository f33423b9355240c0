import { counted } from '@shared/wording';
import { useState } from 'react';
import { moveFocus } from '../components/focus';
import { formatDay } from '../wording/times';
import classes from './operations.module.css';

const dayLength = 86_400_000;
const pastWeeks = 52;
const shades = 4;
const moves = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -7, ArrowRight: 7 };
const monthName = new Intl.DateTimeFormat('en-GB', { month: 'short', timeZone: 'UTC' });

/** The local days from a Monday a year ago until today. */
function daysUntilToday(): string[] {
  const now = new Date();
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  const length = pastWeeks * 7 + ((now.getDay() + 6) % 7) + 1;
  return Array.from({ length }, (_, at) => new Date(today - (length - 1 - at) * dayLength).toISOString().slice(0, 10));
}

interface Props {
  counts: { day: string; count: number }[];
  chosen: string | undefined;
  onChoose: (day: string | undefined) => void;
}

export function Calendar({ counts, chosen, onChoose }: Props) {
  const days = daysUntilToday();
  const byDay = new Map(counts.map(({ day, count }) => [day, count]));
  const most = Math.max(1, ...days.map((day) => byDay.get(day) ?? 0));
  // The year is one stop for the Tab key, and the arrows move within it.
  const [focused, setFocused] = useState(days.length - 1);

  return (
    <div
      className={classes.calendar}
      role="group"
      aria-label="Runs by day"
      onKeyDown={(event) => moveFocus(event, moves)}
    >
      {['Mon', 'Wed', 'Fri'].map((name, at) => (
        <span key={name} style={{ gridArea: `${at * 2 + 2} / 1` }}>
          {name}
        </span>
      ))}
      {days.map(
        (day, at) =>
          at % 7 === 0 &&
          Number(day.slice(8)) <= 7 && (
            <span key={day} style={{ gridArea: `1 / ${at / 7 + 2}` }}>
              {monthName.format(new Date(day))}
            </span>
          ),
      )}
      {days.map((day, at) => {
        const count = byDay.get(day) ?? 0;
        const label = `${formatDay(day)}: ${counted(count, 'run')}`;
        return (
          <button
            key={day}
            type="button"
            title={label}
            aria-label={label}
            aria-pressed={day === chosen}
            tabIndex={at === focused ? 0 : -1}
            data-shade={Math.ceil((count / most) * shades)}
            style={{ gridArea: `${(at % 7) + 2} / ${Math.floor(at / 7) + 2}` }}
            onFocus={() => setFocused(at)}
            onClick={() => onChoose(day === chosen ? undefined : day)}
          />
        );
      })}
    </div>
  );
}
