import type { ReactNode } from 'react';
import classes from './components.module.css';

export function Facts({ children }: { children: ReactNode }) {
  return <dl className={classes.facts}>{children}</dl>;
}

export function Fact({ label, figure, children }: { label: ReactNode; figure?: boolean; children: ReactNode }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd className={figure ? 'figure' : undefined}>{children}</dd>
    </div>
  );
}
