import { Button, Group, SegmentedControl, Stack, useMantineColorScheme, type MantineColorScheme } from '@mantine/core';
import { useState } from 'react';
import { Fact, Facts } from '../components/Facts';
import { Page } from '../components/Page';
import { Panel } from '../components/Panel';
import { useValue } from '../state/answers';
import { KeysPanel } from '../accounts/KeysPanel';
import { LogDialog } from './LogDialog';
import { ServerPanel } from './ServerPanel';
import { UsersPanel } from '../accounts/UsersPanel';
import { useServer } from './useServer';

const themes: { value: MantineColorScheme; label: string }[] = [
  { value: 'auto', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function SettingsScreen() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const status = useValue('workspace.status', {});
  const server = useServer();
  const [showsLog, setShowsLog] = useState(false);
  return (
    <Page title="Settings">
      <Stack gap={16} maw={680}>
        <Panel title="Appearance">
          <Group justify="space-between">
            <span className="muted">Theme</span>
            <SegmentedControl aria-label="Theme" w={240} data={themes} value={colorScheme} onChange={setColorScheme} />
          </Group>
        </Panel>
        <Panel title="Workspace">
          <Stack gap={8}>
            <Facts>
              <Fact label="Folder">{status?.folder}</Fact>
            </Facts>
            <p className="muted">
              Datasets, profiles and history are kept in this folder, and nowhere else. To use another, set{' '}
              <span className="code">ASSAY_WORKSPACE</span> before you start Assay.
            </p>
          </Stack>
        </Panel>
        <ServerPanel {...server} />
        <KeysPanel url={server.url} />
        <UsersPanel />
        <Panel
          title="About Assay"
          action={
            <Button variant="default" onClick={() => setShowsLog(true)}>
              Open the error log
            </Button>
          }
        >
          <Facts>
            <Fact label="Version">{status?.version}</Fact>
          </Facts>
        </Panel>
      </Stack>
      {showsLog && <LogDialog onClose={() => setShowsLog(false)} />}
    </Page>
  );
}
