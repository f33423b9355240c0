import { Button } from '@mantine/core';
import { isDue } from '@shared/checks/verdict';
import { notifyFailure } from '../components/notify';
import { VerdictBanner } from '../components/VerdictBadge';
import { useDataset } from '../datasets/context';
import { runChecks, useChecking } from '../checks/analyses';
import { placeOfDatastore } from '../datastores/state';
import { go } from '../state/navigation';
import { changeView, showChecks } from '../state/views';

export function VerdictPanel() {
  const { id, datastoreId, verdict } = useDataset();
  const running = useChecking(id);
  return (
    <VerdictBanner verdict={verdict}>
      {verdict.obstacle === 'no_checks' ? (
        <Button onClick={() => changeView(id, { tab: 'checks', checkSection: 'suggested', openRun: null })}>
          Choose checks
        </Button>
      ) : verdict.obstacle === 'unread_source' && datastoreId !== null ? (
        <Button onClick={() => go(placeOfDatastore(datastoreId))}>Open the datastore</Button>
      ) : isDue(verdict) ? (
        <Button loading={running} onClick={() => void runChecks(id).catch(notifyFailure)}>
          Run the checks
        </Button>
      ) : (
        <Button onClick={() => showChecks(id)}>See the results</Button>
      )}
    </VerdictBanner>
  );
}
