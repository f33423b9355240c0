import { Group, Stack, useMantineColorScheme } from '@mantine/core';
import { DialogButton } from '../components/DialogButton';
import { Fact, Facts } from '../components/Facts';
import { Page } from '../components/Page';
import { Panel } from '../components/Panel';
import { Segments } from '../components/Segments';
import { useValue } from '../state/answers';
import { KeysPanel } from '../accounts/KeysPanel';
import { LogDialog } from './LogDialog';
import { ServerPanel } from './ServerPanel';
import { UsersPanel } from '../accounts/UsersPanel';
import { useServer } from './useServer';

const themes = { auto: 'System', light: 'Light', dark: 'Dark' };

export function SettingsScreen() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const status = useValue('workspace.status', {});
  const server = useServer();

  return (
    <Page title="Settings" width={680}>
      <Panel title="Appearance">
        <Group justify="space-between">
          <span className="muted">Theme</span>
          <Segments label="Theme" options={themes} value={colorScheme} onChange={setColorScheme} />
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
        action={<DialogButton dialog={(close) => <LogDialog onClose={close} />}>Open the error log</DialogButton>}
      >
        <Facts>
          <Fact label="Version">{status?.version}</Fact>
        </Facts>
      </Panel>
    </Page>
  );
}
