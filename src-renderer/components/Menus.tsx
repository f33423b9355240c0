import { ActionIcon, Menu, type MenuProps } from '@mantine/core';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';

interface Action {
  label: string;
  icon?: LucideIcon;
  destructive?: boolean;
  onClick: () => void;
}

/** An item that does not apply is left out by `condition && item`. */
export type MenuItem = Action | 'divider' | false | null | undefined;

interface Props extends Pick<MenuProps, 'position'> {
  heading?: string;
  items: MenuItem[];
  /** The button that opens it. */
  children: ReactElement;
}

export function DropdownMenu({ heading, items, children, position = 'bottom-end' }: Props) {
  return (
    <Menu position={position}>
      <Menu.Target>{children}</Menu.Target>
      <Menu.Dropdown mah={360} maw={360} style={{ overflowY: 'auto' }}>
        {heading && <Menu.Label>{heading}</Menu.Label>}
        {items.map((item, index) =>
          item === 'divider' ? <Menu.Divider key={index} /> : item && <Item key={index} {...item} />,
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

const Item = ({ label, icon: Icon, destructive, onClick }: Action) => (
  <Menu.Item c={destructive ? 'var(--mismatched)' : undefined} leftSection={Icon && <Icon />} onClick={onClick}>
    {label}
  </Menu.Item>
);

/** The "…" menu of a screen or, if `inRow`, of one row of a list. */
export function ActionsMenu({ label, inRow, items }: { label: string; inRow?: boolean; items: MenuItem[] }) {
  return (
    <DropdownMenu items={items}>
      <ActionIcon variant={inRow ? 'subtle' : 'default'} size={inRow ? 26 : 30} aria-label={label}>
        <Ellipsis size={16} />
      </ActionIcon>
    </DropdownMenu>
  );
}
