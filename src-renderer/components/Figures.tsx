import type { ComponentProps, ReactNode } from 'react';
import classes from './components.module.css';
import { Term } from './Term';

/** A strip of headline figures. */
export function Figures({ children }: { children: ReactNode }) {
  return <div className={classes.figures}>{children}</div>;
}

interface Props {
  term: ComponentProps<typeof Term>['of'];
  label: string;
  note: ReactNode;
  children: ReactNode;
}

export function Figure({ term, label, note, children }: Props) {
  return (
    <div role="group" aria-label={label}>
      <p className="muted">
        <Term of={term}>{label}</Term>
      </p>
      <p className={classes.figure}>{children}</p>
      <p className={classes.note}>{note}</p>
    </div>
  );
}
