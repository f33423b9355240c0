import { formatCount } from '@shared/wording';
import { useState, type ReactNode } from 'react';
import { LinkButton } from './LinkButton';

const increment = 100;

interface Props<Item> {
  items: Item[];
  /** How many to show at first. */
  first: number;
  children: (shown: Item[]) => ReactNode;
}

/** The start of a list, with a button for more. */
export function Abridged<Item>({ items, first, children }: Props<Item>) {
  const [length, setLength] = useState(first);
  const rest = items.length - length;
  return (
    <>
      {children(items.slice(0, length))}
      {items.length > first && (
        <LinkButton style={{ marginTop: 6 }} onClick={() => setLength(rest > 0 ? length + increment : first)}>
          {rest <= 0 ? 'Show fewer' : `Show ${rest > increment ? `${increment} of ` : ''}${formatCount(rest)} more`}
        </LinkButton>
      )}
    </>
  );
}
