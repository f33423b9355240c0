import { ActionIcon, Menu } from '@mantine/core';
import type { Check, CheckStatus } from '@shared/checks/check';
import { Archive, Ellipsis, FilePen, Pencil, Play, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { notifyFailure } from '../components/notify';
import { call } from '../transport';
import { CheckDialog } from './CheckDialog';

const moves: { status: CheckStatus; label: string; icon: typeof Play }[] = [
  { status: 'active', label: 'Make active', icon: Play },
  { status: 'draft', label: 'Make a draft', icon: FilePen },
  { status: 'archived', label: 'Archive', icon: Archive },
];

export function CheckMenu({ check }: { check: Check }) {
  const [dialog, setDialog] = useState<'edit' | 'delete' | null>(null);
  const close = () => setDialog(null);
  return (
    <>
      <Menu position="bottom-end" returnFocus={dialog === null}>
        <Menu.Target>
          <ActionIcon size={26} aria-label={`Actions: ${check.title}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Pencil size={14} />} onClick={() => setDialog('edit')}>
            Edit…
          </Menu.Item>
          {moves
            .filter(({ status }) => status !== check.status)
            .map(({ status, label, icon: Icon }) => (
              <Menu.Item
                key={status}
                leftSection={<Icon size={14} />}
                onClick={() => void call('checks.update', { checkId: check.id, status }).catch(notifyFailure)}
              >
                {label}
              </Menu.Item>
            ))}
          <Menu.Divider />
          <Menu.Item c="var(--mismatched)" leftSection={<Trash2 size={14} />} onClick={() => setDialog('delete')}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === 'edit' && <CheckDialog datasetId={check.datasetId} check={check} onClose={close} />}
      {dialog === 'delete' && (
        <FormDialog
          title={`Delete “${check.title}”?`}
          action="Delete"
          destructive
          onSubmit={() => call('checks.delete', { checkId: check.id })}
          onClose={close}
        >
          <p>
            {check.datasetId === null && 'It applies to every dataset. '}Past runs keep what it found. To stop it from
            running and still keep it, archive it instead.
          </p>
        </FormDialog>
      )}
    </>
  );
}
