import type { ColumnType } from '@shared/profile';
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
  nouns: string;
  family: 'number' | 'time' | 'other';
  icon: LucideIcon;
}

export const typeTraits: Record<ColumnType, TypeTraits> = {
  integer: { label: 'Integer', noun: 'a whole number', nouns: 'whole numbers', family: 'number', icon: Hash },
  number: { label: 'Number', noun: 'a number', nouns: 'numbers', family: 'number', icon: DecimalsArrowRight },
  boolean: { label: 'Boolean', noun: 'true or false', nouns: 'true or false', family: 'other', icon: ToggleLeft },
  date: { label: 'Date', noun: 'a date', nouns: 'dates', family: 'time', icon: Calendar },
  datetime: {
    label: 'Date and time',
    noun: 'a date and time',
    nouns: 'dates and times',
    family: 'time',
    icon: CalendarClock,
  },
  string: { label: 'Text', noun: 'text', nouns: 'text', family: 'other', icon: Type },
  empty: { label: 'Empty', noun: 'empty', nouns: 'empty', family: 'other', icon: CircleDashed },
};
