import type { ColumnType } from '@shared/columns/profile';
import { typeTraits } from '../columns/column-types';

export function TypeIcon({ type }: { type: ColumnType }) {
  const { icon: Icon, label } = typeTraits[type];
  return (
    <Icon color="var(--muted)" aria-hidden>
      <title>{label}</title>
    </Icon>
  );
}
