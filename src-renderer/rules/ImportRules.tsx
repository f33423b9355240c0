import { ActionIcon, Button, Switch } from '@mantine/core';
import type { Check } from '@shared/checks/check';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { CheckDialog } from '../checks/CheckDialog';
import { askToConfirm } from '../components/Confirmation';
import { perform } from '../components/notify';
import { Panel } from '../components/Panel';
import { useValue } from '../state/answers';
import { call } from '../transport';
import classes from './rules.module.css';

/** The file-level rules that belong to no one dataset. */
export function ImportRules() {
  const checks = useValue('checks.list', { datasetId: null });
  const [editing, setEditing] = useState<{ check?: Check } | null>(null);
  const remove = ({ id, title }: Check) =>
    askToConfirm({
      title: `Delete “${title}”?`,
      message: 'It will no longer run on imports. To pause it instead, switch it off.',
      onConfirm: () => call('checks.delete', { checkId: id }),
    });
  const turn = ({ id }: Check, on: boolean) =>
    perform('checks.update', { checkId: id, status: on ? 'active' : 'draft' });

  const add = (
    <Button leftSection={<Plus />} onClick={() => setEditing({})}>
      Add a file-level rule
    </Button>
  );
  return (
    <Panel title="Every import" action={add}>
      <p className="muted">
        These run on each file as it is imported, and are skipped where they do not apply. If an error rule fails, you
        are notified.
      </p>
      <ul className={`divided ${classes.rules}`}>
        {checks?.map((check) => (
          <li key={check.id} aria-label={check.title} data-off={check.status !== 'active' || undefined}>
            <Switch
              aria-label={`Run ${check.title}`}
              checked={check.status === 'active'}
              onChange={(event) => turn(check, event.currentTarget.checked)}
            />
            <p>{check.title}</p>
            <span className="muted">{check.spec.severity === 'error' ? 'Error' : 'Warning'}</span>
            <ActionIcon aria-label={`Edit ${check.title}`} onClick={() => setEditing({ check })}>
              <Pencil />
            </ActionIcon>
            <ActionIcon aria-label={`Delete ${check.title}`} ml={-8} onClick={() => remove(check)}>
              <Trash2 />
            </ActionIcon>
          </li>
        ))}
      </ul>
      {editing && <CheckDialog datasetId={null} check={editing.check} onClose={() => setEditing(null)} />}
    </Panel>
  );
}
