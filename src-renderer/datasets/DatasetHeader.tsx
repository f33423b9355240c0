import { ActionIcon, Button, Menu } from '@mantine/core';
import type { Dataset, DatasetDetail } from '@shared/datasets/dataset';
import { Copy, Ellipsis, Pencil, ScrollText, SlidersHorizontal, Tag, Tags, Trash2, Upload } from 'lucide-react';
import { useState } from 'react';
import { Score } from '../components/Score';
import { VerdictBadge } from '../components/VerdictBadge';
import { TagsDialog } from '../datastores/TagsDialog';
import { chooseNewVersion, setUpReread } from '../import/actions';
import { chooseRecipeFor } from '../recipes/actions';
import { showChecks, showDuplicates } from '../state/views';
import { settingsIn } from '../wording/import-settings';
import { formatBytes } from '../wording/numbers';
import { formatMoment } from '../wording/times';
import classes from './dataset.module.css';
import { DeleteDialog, RenameDialog, SourceDialog } from './dialogs';
import { VersionMenu } from './VersionMenu';

const dialogs = { rename: RenameDialog, source: SourceDialog, tags: TagsDialog, delete: DeleteDialog };

/** Works without `detail`, so that a dataset that cannot be opened can still be deleted. */
export function DatasetHeader({ dataset, detail }: { dataset: Dataset; detail?: DatasetDetail }) {
  const [dialog, setDialog] = useState<keyof typeof dialogs | null>(null);
  const Dialog = dialog && dialogs[dialog];
  const { version, verdict } = dataset;

  return (
    <header className={classes.header}>
      <h1 className="truncate" title={dataset.name}>
        {dataset.name}
      </h1>
      <button type="button" className={classes.verdict} onClick={() => showChecks(dataset.id)}>
        <VerdictBadge verdict={verdict} />
      </button>
      {version.analysis && version.analysis.dqScore !== null && (
        <button type="button" className={classes.score} title="Show the checks" onClick={() => showChecks(dataset.id)}>
          Score <Score score={version.analysis.dqScore} verdict={verdict} />
        </button>
      )}
      <p className="muted truncate">
        {dataset.tableName ?? version.fileName} · {formatBytes(version.fileBytes)} · {formatMoment(version.createdAt)}
      </p>
      {detail && detail.versions.length > 1 && <VersionMenu dataset={detail} />}
      <Button variant="default" leftSection={<Upload size={14} />} onClick={() => chooseNewVersion(dataset.id)}>
        Import a new version
      </Button>
      <Menu position="bottom-end" returnFocus={dialog === null}>
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label="Dataset actions">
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
          <Menu.Item leftSection={<Tags size={14} />} onClick={() => setDialog('tags')}>
            Tags…
          </Menu.Item>
          {detail && settingsIn(detail.profile.import).length > 0 && (
            <Menu.Item leftSection={<SlidersHorizontal size={14} />} onClick={() => setUpReread(detail)}>
              Import settings…
            </Menu.Item>
          )}
          {detail && (
            <>
              <Menu.Divider />
              <Menu.Item leftSection={<Copy size={14} />} onClick={() => showDuplicates(dataset.id)}>
                Find duplicates…
              </Menu.Item>
              <Menu.Item leftSection={<ScrollText size={14} />} onClick={() => chooseRecipeFor(dataset.id)}>
                Apply a recipe…
              </Menu.Item>
            </>
          )}
          <Menu.Divider />
          <Menu.Item c="var(--mismatched)" leftSection={<Trash2 size={14} />} onClick={() => setDialog('delete')}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {Dialog && <Dialog dataset={dataset} onClose={() => setDialog(null)} />}
    </header>
  );
}
