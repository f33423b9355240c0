import { Button, Menu } from '@mantine/core';
import { notRun } from '@shared/checks/verdict';
import type { DatasetDetail } from '@shared/datasets/dataset';
import { counted } from '@shared/wording';
import { Check, ChevronDown, Trash2 } from 'lucide-react';
import { askToConfirm } from '../components/Confirmation';
import { Score } from '../components/Score';
import { VerdictIcon } from '../components/VerdictBadge';
import { headlineScore } from '../state/analyses';
import { completion } from '../state/jobs';
import { call } from '../transport';
import { formatMoment } from '../wording/times';
import { countStepsIn, deliveriesOf, switchDelivery, type Delivery } from './deliveries';

const askToDelete = (datasetId: string, { number, imported }: Delivery) =>
  askToConfirm({
    title: `Delete delivery ${number}?`,
    message: `“${imported.label}” is removed from Assay, with its rows and its runs of checks, and the latest other delivery is put in use. This cannot be undone. The steps stay, and nothing outside Assay is deleted.`,
    onConfirm: () => call('datasets.deleteVersions', { datasetId, versionIds: [imported.id] }).then(completion),
  });

export function DeliveryMenu({ dataset }: { dataset: DatasetDetail }) {
  const deliveries = deliveriesOf(dataset);
  const current = deliveries.find(({ result }) => result.id === dataset.version.id)!;
  if (deliveries.length === 1) return null;
  return (
    <Menu width={380}>
      <Menu.Target>
        <Button variant="default" rightSection={<ChevronDown size={14} />}>
          Delivery {current.number} of {deliveries.length}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={400} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
        {dataset.steps.length > 0 && <Menu.Label>The steps run on the delivery that you choose</Menu.Label>}
        {deliveries.toReversed().map(({ number, imported, result }) => {
          const inUse = number === current.number;
          const verdict = inUse ? dataset.verdict : (result.analysis?.verdict ?? notRun);
          const countSteps = countStepsIn(dataset, result);
          return (
            <Menu.Item
              key={imported.id}
              aria-current={inUse}
              leftSection={<Check size={14} opacity={inUse ? 1 : 0} />}
              rightSection={
                <span className="line">
                  <VerdictIcon verdict={verdict} />
                  <Score score={headlineScore(result)} verdict={verdict} />
                </span>
              }
              onClick={() => inUse || switchDelivery(dataset.id, imported.id)}
            >
              <p>
                Delivery {number}: {imported.label}
              </p>
              <p className="muted">
                {formatMoment(imported.createdAt)} · {counted(result.countRows, 'row')}
                {countSteps > 0 && ` after ${counted(countSteps, 'step')}`}
              </p>
            </Menu.Item>
          );
        })}
        <Menu.Divider />
        <Menu.Item
          c="var(--mismatched)"
          leftSection={<Trash2 size={14} />}
          onClick={() => askToDelete(dataset.id, current)}
        >
          Delete delivery {current.number}…
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
