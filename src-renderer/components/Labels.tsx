import { formatCount } from '@shared/wording';
import type { ComponentProps } from 'react';
import classes from './components.module.css';

/** The `data-tone` values of theme/base.css. */
export type Tone = 'accent' | 'quiet' | 'good' | 'fair' | 'poor';

export const Badge = ({ tone = 'accent', ...props }: { tone?: Tone } & ComponentProps<'span'>) => (
  <span className="badge" data-tone={tone} {...props} />
);

/** How many things a tab or a section has. Nothing is shown until that is known. */
export const Count = ({ of }: { of: number | undefined }) =>
  of !== undefined && <span className={classes.count}>{formatCount(of)}</span>;
