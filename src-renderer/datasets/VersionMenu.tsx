import { Button, Group, Menu } from '@mantine/core';
import type { DatasetDetail, Version } from '@shared/datasets/dataset';
import { notRun } from '@shared/checks/verdict';
import { counted } from '@shared/wording';
import { Check, ChevronDown, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Score } from '../components/Score';
import { VerdictIcon } from '../components/VerdictBadge';
import { headlineScore } from '../state/analyses';
import { switchVersion } from '../state/versions';
import { formatMoment } from '../wording/times';
import { DeleteVersionDialog, versionsToDelete } from './DeleteVersionDialog';

export function VersionMenu({ dataset }: { dataset: DatasetDetail }) {
  const { madeFrom } = dataset.version;
  const [deleting, setDeleting] = useState(false);
  const verdictOf = ({ id, analysis }: Version) =>
    id === dataset.version.id ? dataset.verdict : (analysis?.verdict ?? notRun);
  return (
    <>
      <Menu width={360}>
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown size={14} />}>
            Version {dataset.version.number} of {dataset.versions.at(-1)!.number}
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah={400} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
          {madeFrom && (
            <>
              <Menu.Item leftSection={<Undo2 size={14} />} onClick={() => switchVersion(dataset.id, madeFrom)}>
                Undo: {dataset.version.label}
              </Menu.Item>
              <Menu.Divider />
            </>
          )}
          {dataset.versions
            .toReversed()
            .map((version) => ({ ...version, score: headlineScore(version), verdict: verdictOf(version) }))
            .map(({ id, number, label, createdAt, countRows, score, verdict }) => (
              <Menu.Item
                key={id}
                aria-current={id === dataset.version.id}
                leftSection={<Check size={14} opacity={id === dataset.version.id ? 1 : 0} />}
                rightSection={
                  <Group gap={6} wrap="nowrap">
                    <VerdictIcon verdict={verdict} />
                    <Score score={score} verdict={verdict} />
                  </Group>
                }
                onClick={() => switchVersion(dataset.id, id)}
              >
                <p>
                  Version {number}: {label}
                </p>
                <p className="muted">
                  {formatMoment(createdAt)} · {counted(countRows, 'row')}
                </p>
              </Menu.Item>
            ))}
          {versionsToDelete(dataset).length < dataset.versions.length && (
            <>
              <Menu.Divider />
              <Menu.Item c="var(--mismatched)" leftSection={<Trash2 size={14} />} onClick={() => setDeleting(true)}>
                Delete version {dataset.version.number}…
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {deleting && <DeleteVersionDialog dataset={dataset} onClose={() => setDeleting(false)} />}
    </>
  );
}
