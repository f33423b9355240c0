import type { ReactNode } from 'react';
import classes from './components.module.css';

/** A screen or tab that scrolls as a whole, with its panels one above another. */
export function Page({ title, width, children }: { title?: string; width?: number; children: ReactNode }) {
  return (
    <div className={classes.page}>
      <div className="stack" style={{ maxWidth: width }}>
        {title && <h1>{title}</h1>}
        {children}
      </div>
    </div>
  );
}
