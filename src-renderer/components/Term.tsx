import { Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import { definitions } from '../wording/definitions';
import classes from './components.module.css';

/** The name of a figure, which gives its definition on hover or focus. */
export function Term({ of, children }: { of: keyof typeof definitions; children: ReactNode }) {
  return (
    <Tooltip label={definitions[of]}>
      <span className={classes.term} tabIndex={0}>
        {children}
      </span>
    </Tooltip>
  );
}
