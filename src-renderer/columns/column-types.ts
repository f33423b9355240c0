import type { ColumnType } from '@shared/columns/profile';
import {
  Calendar,
  CalendarClock,
  CircleDashed,
  DecimalsArrowRight,
  Hash,
  ToggleLeft,
  Type,
  type LucideIcon,
} from 'lucide-react';

interface TypeTraits {
  label: string;
  /** Completes "This cell is not …". */
  noun: string;
  family: 'number' | 'time' | 'other';
  icon: LucideIcon;
}

export const typeTraits: Record<ColumnType, TypeTraits> = {
  integer: { label: 'Integer', noun: 'a whole number', family: 'number', icon: Hash },
  number: { label: 'Number', noun: 'a number', family: 'number', icon: DecimalsArrowRight },
  boolean: { label: 'Boolean', noun: 'true or false', family: 'other', icon: ToggleLeft },
  date: { label: 'Date', noun: 'a date', family: 'time', icon: Calendar },
  datetime: {
    label: 'Date and time',
    noun: 'a date and time',
    family: 'time',
    icon: CalendarClock,
  },
  string: { label: 'Text', noun: 'text', family: 'other', icon: Type },
  empty: { label: 'Empty', noun: 'empty', family: 'other', icon: CircleDashed },
};
