import type { ReactNode } from 'react';
import { bringIntoView } from '../components/focus';
import { go, samePlace, usePlace, type Place } from '../state/navigation';
import classes from './frame.module.css';

export function Entry(props: { place: Place; icon: ReactNode; label: string; children?: ReactNode }) {
  const { place, icon, label, children } = props;
  const current = usePlace((shown) => samePlace(shown, place));
  return (
    <button
      ref={current ? bringIntoView : undefined}
      type="button"
      className={classes.entry}
      aria-current={current && 'page'}
      onClick={() => go(place)}
    >
      {icon}
      <span className="truncate" title={label}>
        {label}
      </span>
      {children}
    </button>
  );
}
