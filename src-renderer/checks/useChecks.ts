import type { WorkspaceEvent } from '@shared/procedures';
import { useMemo } from 'react';
import { useDataset } from '../dataset/context';
import { useRuleCatalog } from '../rules/catalog';
import { useAnalysis } from '../state/analyses';
import { useAnswer } from '../state/answers';
import { linesOfChecks } from './lines';

const mostRuns = 1000;

/** All that the Checks tab lists, kept up to date. */
export function useChecks() {
  const { id: datasetId, version } = useDataset();
  const changed = (event: WorkspaceEvent) => event.type === 'checks' || event.type === 'rules';
  const reread = (event: WorkspaceEvent) => event.type === 'dataset' && event.datasetId === datasetId;
  const own = useAnswer('checks.list', { datasetId }, changed);
  const shared = useAnswer('checks.list', { datasetId: null }, changed);
  const rules = useAnswer('rules.list', {}, changed);
  const suggestions = useAnswer('checks.suggestions', { datasetId }, (event) => changed(event) || reread(event));
  const runs = useAnswer('analyses.list', { datasetId, limit: mostRuns }, reread);
  const latest = useAnalysis(version.analysis?.id);
  const catalog = useRuleCatalog();
  const answers = [own, shared, rules, suggestions, runs];

  const lines = useMemo(
    () =>
      linesOfChecks([...(own.value ?? []), ...(shared.value ?? [])], latest, {
        rules: rules.value ?? [],
        catalog: catalog ?? [],
      }),
    [own.value, shared.value, latest, rules.value, catalog],
  );
  return {
    lines,
    latest,
    suggestions: suggestions.value ?? [],
    runs: runs.value ?? [],
    loading: answers.some(({ value }) => !value),
    failure: answers.find(({ failure }) => failure)?.failure,
    retry: () => answers.forEach(({ retry }) => retry()),
  };
}
