import type { ReactNode } from 'react';
import classes from './components.module.css';

export function Formula({ children }: { children: ReactNode }) {
  return <p className={classes.formula}>{children}</p>;
}
