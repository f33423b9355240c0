import { useMemo } from 'react';
import { useDataset } from '../datasets/context';
import { useRuleCatalog } from '../rules/catalog';
import { useView } from '../state/views';
import { useAnalysis } from './analyses';
import { useAnswer } from '../state/answers';
import { linesOfChecks } from './lines';
import { offersOf } from '../inference/suggestions';

const mostRuns = 1000;

/** All that the Checks tab lists, kept up to date. */
export function useChecks() {
  const { id: datasetId, version } = useDataset();
  const own = useAnswer('checks.list', { datasetId });
  const shared = useAnswer('checks.list', { datasetId: null });
  const rules = useAnswer('rules.list', {});
  const suggestions = useAnswer('checks.suggestions', { datasetId });
  const runs = useAnswer('analyses.list', { datasetId, limit: mostRuns });
  // A run goes with its delivery when that is deleted.
  const { openRun: asked } = useView(datasetId);
  const isGone = !runs.value || (runs.value.length < mostRuns && !runs.value.some(({ id }) => id === asked));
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
  const offers = useMemo(() => offersOf(suggestions.value ?? [], own.value ?? []), [suggestions.value, own.value]);
  return {
    lines,
    latest,
    openRun: isGone ? null : asked,
    suggestions: offers,
    runs: runs.value ?? [],
    loading: answers.some(({ value }) => !value),
    failure: answers.find(({ failure }) => failure)?.failure,
    retry: () => answers.forEach(({ retry }) => retry()),
  };
}
