import { Button } from '@mantine/core';
import { isDue } from '@shared/verdict';
import { notifyFailure } from '../components/notify';
import { VerdictBanner } from '../components/VerdictBadge';
import { useDataset } from '../dataset/context';
import { runChecks, useChecking } from '../state/analyses';
import { changeView, showChecks } from '../state/views';

export function VerdictPanel() {
  const { id, verdict } = useDataset();
  const running = useChecking(id);
  return (
    <VerdictBanner verdict={verdict}>
      {verdict.obstacle === 'no_checks' ? (
        <Button
          variant="default"
          onClick={() => changeView(id, { tab: 'checks', checkSection: 'suggested', openRun: null })}
        >
          Choose checks
        </Button>
      ) : isDue(verdict) ? (
        <Button variant="default" loading={running} onClick={() => void runChecks(id).catch(notifyFailure)}>
          Run the checks
        </Button>
      ) : (
        <Button variant="default" onClick={() => showChecks(id)}>
          See the results
        </Button>
      )}
    </VerdictBanner>
  );
}
