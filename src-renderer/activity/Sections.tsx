import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { Page } from '../components/Page';
import classes from '../datasets/dataset.module.css';

interface Props {
  sections: { id: string; label: ReactNode; content: ReactNode }[];
  shown: string;
  onShow: (id: string) => void;
}

/** A screen's tabs, which look like a dataset's. */
export function Sections({ sections, shown, onShow }: Props) {
  return (
    <Tabs
      value={shown}
      onChange={(chosen) => chosen && onShow(chosen)}
      classNames={{ root: classes.tabs, list: classes.list, tab: classes.tab, panel: classes.panel }}
    >
      <Tabs.List>
        {sections.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={shown} value={shown}>
        <Page>{sections.find(({ id }) => id === shown)?.content}</Page>
      </Tabs.Panel>
    </Tabs>
  );
}
