import { Button } from '@mantine/core';
import type { Dataset, DatasetDetail } from '@shared/datasets/dataset';
import { Copy, Pencil, ScrollText, SlidersHorizontal, Tag, Tags, Trash2, Upload } from 'lucide-react';
import { useState } from 'react';
import { ActionsMenu } from '../components/Menus';
import { Score } from '../components/Score';
import { ScreenHeader } from '../components/Screen';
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
    <ScreenHeader>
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
      <ActionsMenu
        label="Dataset actions"
        items={[
          { label: 'Rename…', icon: Pencil, onClick: () => setDialog('rename') },
          { label: 'Source details…', icon: Tag, onClick: () => setDialog('source') },
          { label: 'Tags…', icon: Tags, onClick: () => setDialog('tags') },
          detail &&
            settingsIn(detail.profile.import).length > 0 && {
              label: 'Import settings…',
              icon: SlidersHorizontal,
              onClick: () => setUpReread(detail),
            },
          detail && 'divider',
          detail && { label: 'Find duplicates…', icon: Copy, onClick: () => showDuplicates(dataset.id) },
          detail && { label: 'Apply a recipe…', icon: ScrollText, onClick: () => chooseRecipeFor(dataset.id) },
          'divider',
          { label: 'Delete…', icon: Trash2, destructive: true, onClick: () => setDialog('delete') },
        ]}
      />
      {Dialog && <Dialog dataset={dataset} onClose={() => setDialog(null)} />}
    </ScreenHeader>
  );
}
