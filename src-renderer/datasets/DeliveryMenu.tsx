import { Button, Menu } from '@mantine/core';
import { notRun } from '@shared/checks/verdict';
import type { DatasetDetail } from '@shared/datasets/dataset';
import { counted } from '@shared/wording';
import { Check, ChevronDown, Trash2 } from 'lucide-react';
import { askToConfirm } from '../components/Confirmation';
import { Score } from '../components/Score';
import { VerdictIcon } from '../components/VerdictBadge';
import { headlineScore } from '../checks/analyses';
import { runJob } from '../state/jobs';
import { formatMoment } from '../wording/times';
import { countStepsIn, deliveriesOf, switchDelivery, type Delivery } from './deliveries';

function askToDelete({ id: datasetId, versions }: DatasetDetail, { number, imported }: Delivery): void {
  // A change that release 0.1.0 made is listed as a delivery, and cannot outlive the one that it was made from.
  const deleted = [imported];
  for (const other of versions) if (deleted.some(({ id }) => id === other.madeFrom)) deleted.push(other);
  const listed = deleted.filter(({ stepId }) => stepId === null);
  const versionIds = listed.map(({ id }) => id);
  askToConfirm({
    title: `Delete delivery ${number}?`,
    message: `This removes ${listed.map(({ label }) => `“${label}”`).join(' and ')} from Assay, with the rows and runs of checks, and puts the latest other delivery in use. It cannot be undone. The steps stay, and nothing outside Assay is deleted.`,
    onConfirm: () => runJob('datasets.deleteVersions', { datasetId, versionIds }),
  });
}

export function DeliveryMenu({ dataset }: { dataset: DatasetDetail }) {
  const deliveries = deliveriesOf(dataset);
  const current = deliveries.find(({ result }) => result.id === dataset.version.id)!;
  if (deliveries.length === 1) return null;
  return (
    <Menu width={380}>
      <Menu.Target>
        <Button rightSection={<ChevronDown />}>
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
              leftSection={<Check opacity={inUse ? 1 : 0} />}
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
        <Menu.Item c="var(--mismatched)" leftSection={<Trash2 />} onClick={() => askToDelete(dataset, current)}>
          Delete delivery {current.number}…
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
