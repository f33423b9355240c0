import { Button, Menu } from '@mantine/core';
import type { DatasetDetail } from '@shared/dataset';
import { counted } from '@shared/wording';
import { Check, ChevronDown } from 'lucide-react';
import { notifyFailure } from '../components/notify';
import { Score } from '../components/Score';
import { call } from '../transport';
import { formatMoment } from '../wording/times';

export function VersionMenu({ dataset }: { dataset: DatasetDetail }) {
  const switchTo = (versionId: string) =>
    void call('datasets.update', { datasetId: dataset.id, versionId }).catch(notifyFailure);
  return (
    <Menu position="bottom-end" width={360}>
      <Menu.Target>
        <Button variant="default" rightSection={<ChevronDown size={14} />}>
          Version {dataset.version.number} of {dataset.versions.length}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={400} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
        {dataset.versions.toReversed().map(({ id, number, label, createdAt, countRows, profileScore }) => (
          <Menu.Item
            key={id}
            aria-current={id === dataset.version.id}
            leftSection={<Check size={14} opacity={id === dataset.version.id ? 1 : 0} />}
            rightSection={<Score score={profileScore} />}
            onClick={() => switchTo(id)}
          >
            <p>
              Version {number}: {label}
            </p>
            <p className="muted">
              {formatMoment(createdAt)} · {counted(countRows, 'row')}
            </p>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
