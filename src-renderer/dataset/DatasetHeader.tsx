import { ActionIcon, Button, Menu } from '@mantine/core';
import type { Dataset, DatasetDetail } from '@shared/dataset';
import { Ellipsis, Pencil, SlidersHorizontal, Tag, Trash2, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { chooseNewVersion, setUpReread } from '../import/actions';
import { settingsIn } from '../wording/import-settings';
import { formatBytes } from '../wording/numbers';
import { formatMoment } from '../wording/times';
import classes from './dataset.module.css';
import { DeleteDialog, RenameDialog, SourceDialog } from './dialogs';
import { VersionMenu } from './VersionMenu';

const dialogs = { rename: RenameDialog, source: SourceDialog, delete: DeleteDialog };

/** Works without `detail`, so that a dataset that cannot be opened can still be deleted. */
export function DatasetHeader({ dataset, detail }: { dataset: Dataset; detail?: DatasetDetail }) {
  const [dialog, setDialog] = useState<keyof typeof dialogs | null>(null);
  const Dialog = dialog && dialogs[dialog];
  const menuButton = useRef<HTMLButtonElement>(null);
  const { version } = dataset;

  function closeDialog() {
    setDialog(null);
    menuButton.current?.focus();
  }

  return (
    <header className={classes.header}>
      <h1 className="truncate" title={dataset.name}>
        {dataset.name}
      </h1>
      <p className="muted truncate">
        {version.fileName} · {formatBytes(version.fileBytes)} · {formatMoment(version.createdAt)}
      </p>
      {detail && detail.versions.length > 1 && <VersionMenu dataset={detail} />}
      <Button variant="default" leftSection={<Upload size={14} />} onClick={() => chooseNewVersion(dataset.id)}>
        Import a new version
      </Button>
      <Menu position="bottom-end" returnFocus={dialog === null}>
        <Menu.Target>
          <ActionIcon ref={menuButton} variant="default" size={30} aria-label="Dataset actions">
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Pencil size={14} />} onClick={() => setDialog('rename')}>
            Rename…
          </Menu.Item>
          <Menu.Item leftSection={<Tag size={14} />} onClick={() => setDialog('source')}>
            Source details…
          </Menu.Item>
          {detail && settingsIn(detail.profile.import).length > 0 && (
            <Menu.Item leftSection={<SlidersHorizontal size={14} />} onClick={() => setUpReread(detail)}>
              Import settings…
            </Menu.Item>
          )}
          <Menu.Divider />
          <Menu.Item c="var(--mismatched)" leftSection={<Trash2 size={14} />} onClick={() => setDialog('delete')}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {Dialog && <Dialog dataset={dataset} onClose={closeDialog} />}
    </header>
  );
}
