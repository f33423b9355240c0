import type { ReactNode } from 'react';
import classes from './components.module.css';

/** A screen or tab that scrolls as a whole. */
export function Page({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <div className={classes.page}>
      {title && <h1 className={classes.pageTitle}>{title}</h1>}
      {children}
    </div>
  );
}
