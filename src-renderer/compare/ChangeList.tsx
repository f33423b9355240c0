import type { Change } from '@shared/compare/comparison';
import {
  ChartColumn,
  CircleDashed,
  CircleMinus,
  CirclePlus,
  Replace,
  Rows3,
  Tag,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { Abridged } from '../components/Abridged';

const marks: Record<Change['kind'], [LucideIcon, string]> = {
  removed: [CircleMinus, 'mismatched'],
  added: [CirclePlus, 'good'],
  retyped: [Replace, 'missing'],
  volume: [Rows3, 'accent'],
  missing: [CircleDashed, 'missing'],
  mismatched: [TriangleAlert, 'mismatched'],
  distribution: [ChartColumn, 'accent'],
  new: [Tag, 'good'],
  vanished: [Tag, 'muted'],
};

export function ChangeList({ changes, first }: { changes: Change[]; first: number }) {
  return (
    <Abridged items={changes} first={first}>
      {(shown) => (
        <ul className="divided">
          {shown.map(({ kind, sentence, evidence }, index) => {
            const [Icon, colour] = marks[kind];
            return (
              <li key={index}>
                <Icon color={`var(--${colour})`} />
                <p>
                  {sentence} <span className="muted">{evidence}</span>
                </p>
              </li>
            );
          })}
        </ul>
      )}
    </Abridged>
  );
}
