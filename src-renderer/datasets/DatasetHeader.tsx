import { Button } from '@mantine/core';
import type { Dataset, DatasetDetail } from '@shared/datasets/dataset';
import { Copy, Pencil, ScrollText, SlidersHorizontal, Tag, Tags, Trash2, Upload } from 'lucide-react';
import { useState } from 'react';
import { ActionsMenu } from '../components/Menus';
import { Score } from '../components/Score';
import { ScreenHeader } from '../components/Screen';
import { VerdictBadge } from '../components/VerdictBadge';
import { TagsDialog } from '../datastores/TagsDialog';
import { chooseDelivery, setUpReread } from '../import/actions';
import { chooseRecipeFor } from '../recipes/actions';
import { showChecks, showDuplicates } from '../state/views';
import { settingsIn } from '../import/wording';
import { formatBytes } from '../wording/numbers';
import { formatMoment } from '../wording/times';
import classes from './dataset.module.css';
import { DeliveryMenu } from './DeliveryMenu';
import { askToDelete, RenameDialog, SourceDialog } from './dialogs';

const dialogs = { rename: RenameDialog, source: SourceDialog, tags: TagsDialog };

/** Works without `detail`, so that a dataset that cannot be opened can still be deleted. */
export function DatasetHeader({ dataset, detail }: { dataset: Dataset; detail?: DatasetDetail }) {
  const [dialog, setDialog] = useState<keyof typeof dialogs | null>(null);
  const Dialog = dialog && dialogs[dialog];
  const { version, verdict } = dataset;
  const delivery = detail?.versions.find(({ id }) => id === version.deliveryId) ?? version;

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
        {dataset.tableName ?? version.fileName} · {formatBytes(version.fileBytes)} · {formatMoment(delivery.createdAt)}
      </p>
      {detail && <DeliveryMenu dataset={detail} />}
      <Button leftSection={<Upload />} onClick={() => chooseDelivery(dataset.id)}>
        Import a new delivery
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
          { label: 'Delete…', icon: Trash2, destructive: true, onClick: () => askToDelete(dataset) },
        ]}
      />
      {Dialog && <Dialog dataset={dataset} onClose={() => setDialog(null)} />}
    </ScreenHeader>
  );
}
