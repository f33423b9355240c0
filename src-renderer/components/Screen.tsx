import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './components.module.css';

/** The title of a screen, a paragraph about it, and its buttons. */
export const ScreenHeader = ({ children }: { children: ReactNode }) => (
  <header className={classes.header}>{children}</header>
);

interface Props {
  tabs: { id: string; label: ReactNode }[];
  shown: string;
  onShow: (id: string) => void;
  /** These stay from tab to tab: at the end of the tabs, under them, and beside the content. */
  action?: ReactNode;
  banner?: ReactNode;
  aside?: ReactNode;
  /** The content of the tab that is shown. */
  children: ReactNode;
}

export function ScreenTabs({ tabs, shown, onShow, action, banner, aside, children }: Props) {
  return (
    <Tabs
      value={shown}
      onChange={(chosen) => chosen && onShow(chosen)}
      classNames={{ root: `fill ${classes.tabs}`, list: classes.tabList, tab: classes.tab, panel: 'fill' }}
    >
      <div className={classes.strip}>
        <Tabs.List>
          {tabs.map(({ id, label }) => (
            <Tabs.Tab key={id} value={id}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {action}
      </div>
      {banner}
      <div className={classes.beside}>
        <Tabs.Panel key={shown} value={shown}>
          {children}
        </Tabs.Panel>
        {aside}
      </div>
    </Tabs>
  );
}
