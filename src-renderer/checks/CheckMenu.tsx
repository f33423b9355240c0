import type { Check, CheckStatus } from '@shared/checks/check';
import { Archive, FilePen, Pencil, Play, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { askToConfirm } from '../components/Confirmation';
import { ActionsMenu } from '../components/Menus';
import { perform } from '../components/notify';
import { call } from '../transport';
import { CheckDialog } from './CheckDialog';

const moves: { status: CheckStatus; label: string; icon: typeof Play }[] = [
  { status: 'active', label: 'Make active', icon: Play },
  { status: 'draft', label: 'Make a draft', icon: FilePen },
  { status: 'archived', label: 'Archive', icon: Archive },
];

export function CheckMenu({ check }: { check: Check }) {
  const [editing, setEditing] = useState(false);
  const move = (status: CheckStatus) => perform('checks.update', { checkId: check.id, status });
  const remove = () =>
    askToConfirm({
      title: `Delete “${check.title}”?`,
      message:
        (check.datasetId === null ? 'It applies to every dataset. ' : '') +
        'Past runs keep what it found. To stop it from running and still keep it, archive it instead.',
      onConfirm: () => call('checks.delete', { checkId: check.id }),
    });

  return (
    <>
      <ActionsMenu
        inRow
        label={`Actions: ${check.title}`}
        items={[
          { label: 'Edit…', icon: Pencil, onClick: () => setEditing(true) },
          ...moves
            .filter(({ status }) => status !== check.status)
            .map(({ status, ...look }) => ({ ...look, onClick: () => move(status) })),
          'divider',
          { label: 'Delete…', icon: Trash2, destructive: true, onClick: remove },
        ]}
      />
      {editing && <CheckDialog datasetId={check.datasetId} check={check} onClose={() => setEditing(false)} />}
    </>
  );
}
