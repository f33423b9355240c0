import { Group, NumberInput, Stack, Switch } from '@mantine/core';
import type { ServerStatus } from '@shared/settings/server';
import { useState } from 'react';
import { FailureCallout } from '../components/Banner';
import { Fact, Facts } from '../components/Facts';
import { Panel } from '../components/Panel';
import { Copyable } from './Copyable';
import { curlExample } from './example';
import type { ServerState } from './useServer';

function Controls({ status, choose }: { status: ServerStatus; choose: ServerState['choose'] }) {
  const [typed, setTyped] = useState<string | number>(status.port);
  const port = Number(typed);
  const valid = port >= 1 && port <= 65_535;
  const applyPort = () => valid && port !== status.port && choose({ enabled: status.enabled, port });
  return (
    <Group justify="space-between">
      <Switch
        size="sm"
        label="Let scripts on this machine use Assay"
        checked={status.enabled}
        onChange={({ target }) => choose({ enabled: target.checked, port: status.port })}
      />
      <Group gap={8}>
        <span className="muted">Port</span>
        <NumberInput
          aria-label="Port"
          w={90}
          hideControls
          allowDecimal={false}
          allowNegative={false}
          value={typed}
          error={valid ? undefined : '1 to 65535'}
          onChange={setTyped}
          onBlur={applyPort}
          onKeyDown={({ key }) => key === 'Enter' && applyPort()}
        />
      </Group>
    </Group>
  );
}

export function ServerPanel({ url, status, choose }: ServerState) {
  return (
    <Panel title="HTTP server">
      <Stack gap={8}>
        {status && <Controls status={status} choose={choose} />}
        <FailureCallout message={status?.problem} />
        {url && (
          <>
            <Facts>
              <Fact label="Address">{url}</Fact>
              <Fact label="API reference">{url}/docs</Fact>
            </Facts>
            <p className="muted">
              With an API key from below in <span className="code">ASSAY_KEY</span>, this lists the rules:
            </p>
            <Copyable label="Example" text={curlExample(url)} />
          </>
        )}
      </Stack>
    </Panel>
  );
}
