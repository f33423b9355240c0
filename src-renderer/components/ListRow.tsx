import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './components.module.css';

/** The headings and the rows take their layout from `--columns`, `--column-gap` and `--row-padding` on an ancestor. */
export const ListHeadings = ({ children }: { children: ReactNode }) => (
  <div className={classes.headings}>{children}</div>
);

interface Props {
  /** The first cell, which is the row's button. */
  name: ReactNode;
  /** Undefined for a row that does not expand. */
  open?: boolean;
  /** Goes under the row. */
  detail?: ReactNode;
  onClick: () => void;
  /** The other cells. */
  children: ReactNode;
}

export function ListRow({ name, open, detail, onClick, children }: Props) {
  return (
    <div className={classes.item} data-open={open || undefined}>
      {/* The button's click, from the mouse or the keyboard, bubbles to here. */}
      <div className={classes.row} onClick={onClick}>
        <button type="button" className={classes.name} aria-expanded={open}>
          {open !== undefined && <ChevronRight />}
          {name}
        </button>
        {children}
      </div>
      {detail}
    </div>
  );
}
