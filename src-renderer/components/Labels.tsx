import { formatCount } from '@shared/wording';
import type { ComponentProps } from 'react';
import { dash } from '../wording/numbers';
import classes from './components.module.css';

/** The `data-tone` values of theme/base.css. */
export type Tone = 'accent' | 'quiet' | 'good' | 'fair' | 'poor';

export const Badge = ({ tone = 'accent', ...props }: { tone?: Tone } & ComponentProps<'span'>) => (
  <span className="badge" data-tone={tone} {...props} />
);

/** The name of a tab or a section, and how many things it has once that is known. */
export const withCount = (label: string, count?: number) => (
  <>
    {label} {count !== undefined && <span className={classes.count}>{formatCount(count)}</span>}
  </>
);

/** Stands where there is no figure. */
export const Dash = () => <span className="faint">{dash}</span>;
