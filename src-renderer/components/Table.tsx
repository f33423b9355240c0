import type { ReactNode } from 'react';
import { Abridged } from './Abridged';

interface Heading {
  label?: ReactNode;
  /** If any heading has one, long cells do not move the columns. */
  width?: number | string;
  figure?: boolean;
  className?: string;
}

interface Props {
  label?: string;
  className?: string;
  /** A column that does not apply is left out by `condition && heading`. */
  headings: (string | Heading | false)[];
}

export function Table({ label, className = '', headings, children }: Props & { children: ReactNode }) {
  const shown = headings
    .filter((heading) => heading !== false)
    .map((heading): Heading => (typeof heading === 'string' ? { label: heading } : heading));
  const tableLayout = shown.some(({ width }) => width) ? 'fixed' : undefined;
  return (
    <table className={`table ${className}`} style={{ tableLayout }} aria-label={label}>
      <thead>
        <tr>
          {shown.map(({ label, width, figure, className = '' }, index) => (
            <th key={index} className={figure ? `figure ${className}` : className} style={{ width }}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** The `first` rows, with a button for more. */
export function AbridgedTable<Item>(
  props: Props & { items: Item[]; first: number; children: (item: Item) => ReactNode },
) {
  const { items, first, children, ...table } = props;
  return (
    <Abridged items={items} first={first}>
      {(shown) => <Table {...table}>{shown.map((item) => children(item))}</Table>}
    </Abridged>
  );
}
