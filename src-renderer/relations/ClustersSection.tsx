import { Button, NumberInput } from '@mantine/core';
import type { Variable } from '@shared/columns/profile';
import { relationLimits, treatmentOf, type Relations, type Treatment } from '@shared/relations/relations';
import { counted } from '@shared/wording';
import { ChartScatter, Lightbulb, Play } from 'lucide-react';
import { EmptyNotice } from '../components/Notice';
import { RunNotice } from '../components/RunNotice';
import { useDataset } from '../datasets/context';
import { isRunning } from '../state/runs';
import { ClusterScatter } from './ClusterScatter';
import { ClusterTable } from './ClusterTable';
import { ColumnChooser } from './ColumnChooser';
import classes from './relations.module.css';
import { allRows, RowChooser } from './RowChooser';
import { change, findClusters, suggestClusters, useRelationRun, useRelations, type ClusterChoice } from './state';
import { Suggestion } from './Suggestion';

const treatments: Treatment[] = ['number'];

/** Measurements come before dates, and both before columns that look like row numbers or never vary. */
function candidatesAmong(variables: Variable[]): number[] {
  const rank = ({ type, countDistinct, countValid }: Variable) =>
    countDistinct < 2 ? 4 : type === 'number' ? 0 : type !== 'integer' ? 2 : countDistinct > countValid * 0.95 ? 3 : 1;
  return [...variables.keys()]
    .filter((column) => treatmentOf(variables[column]!) === 'number')
    .sort((a, b) => rank(variables[a]!) - rank(variables[b]!));
}

const inputOf = ({ columns, rows }: Omit<ClusterChoice, 'clusters'>) =>
  [columns, rows.count, rows.count && rows.sampling].join(' ');

export function ClustersSection({ stored }: { stored: Relations }) {
  const { clustering, suggestion } = stored;
  const dataset = useDataset();
  const { cluster } = useRelations();
  const runs = { clustering: useRelationRun('clustering', stored), suggestion: useRelationRun('suggestion', stored) };
  const candidates = candidatesAmong(dataset.profile.variables);
  if (candidates.length < 2)
    return (
      <EmptyNotice icon={ChartScatter} title="Nothing to cluster" message="It takes two columns of numbers or dates." />
    );

  const choice: ClusterChoice = cluster ?? {
    columns: (clustering ?? suggestion)?.columns ?? candidates.slice(0, 2).sort((a, b) => a - b),
    clusters: clustering?.clusters.length ?? 3,
    rows: (clustering ?? suggestion)?.rows ?? allRows,
  };
  const choose = (changed: Partial<ClusterChoice>) => change(dataset, { cluster: { ...choice, ...changed } });
  const k = Number(choice.clusters);
  const valid = k >= 1 && k <= relationLimits.clusters;
  const suggested = suggestion && !suggestion.stale && inputOf(suggestion) === inputOf(choice) ? suggestion : null;
  const shown = !runs.clustering && clustering && !clustering.stale ? clustering : null;
  const outdated = shown && (inputOf(shown) !== inputOf(choice) || shown.clusters.length !== k);

  function find(clusters = k) {
    choose({ clusters });
    findClusters(dataset, { ...choice, clusters });
  }

  return (
    <>
      <div className={classes.toolbar}>
        <ColumnChooser
          chosen={choice.columns}
          treatments={treatments}
          most={relationLimits.clusteredColumns}
          onChoose={(columns) => choose({ columns })}
        />
        <RowChooser rows={choice.rows} onChoose={(rows) => choose({ rows })} />
        <NumberInput
          w={76}
          aria-label="Number of clusters"
          title={`Number of clusters, from 1 to ${relationLimits.clusters}`}
          leftSection="K"
          min={1}
          max={relationLimits.clusters}
          clampBehavior="none"
          allowDecimal={false}
          allowNegative={false}
          error={!valid}
          value={choice.clusters}
          onChange={(clusters) => choose({ clusters })}
          onKeyDown={(event) => event.key === 'Enter' && valid && find()}
        />
        <p className={classes.aside} role="status">
          {!valid ? `K runs from 1 to ${relationLimits.clusters}` : outdated && 'The chart is of earlier choices'}
        </p>
        <Button
          leftSection={<Lightbulb />}
          disabled={suggested !== null || isRunning(runs.suggestion)}
          onClick={() => suggestClusters(dataset, choice)}
        >
          Suggest K
        </Button>
        <Button variant="filled" leftSection={<Play />} disabled={!valid} onClick={() => find()}>
          Find clusters
        </Button>
      </div>
      <div className={`${classes.body} ${classes.clusters}`}>
        <div className={classes.charts}>
          {runs.clustering ? (
            <RunNotice run={runs.clustering} doing="Finding clusters" failed="No clusters could be found" />
          ) : shown ? (
            <ClusterScatter key={shown.id} clustering={shown} />
          ) : (
            <EmptyNotice
              icon={ChartScatter}
              title={clustering ? 'The clusters are out of date' : 'No clusters yet'}
              message={
                clustering
                  ? 'One of their columns is now read differently. Find them again.'
                  : 'k-means sorts the rows into K groups with similar values. Each column is standardised, so that its unit does not matter.'
              }
            >
              {valid && <Button onClick={() => find()}>Find {counted(k, 'cluster')}</Button>}
            </EmptyNotice>
          )}
          {(suggested || runs.suggestion) && (
            <section className={classes.suggestion} aria-label="Suggested K">
              {suggested ? (
                <Suggestion suggestion={suggested} inUse={outdated ? undefined : shown?.clusters.length} onUse={find} />
              ) : (
                <RunNotice run={runs.suggestion!} doing="Trying each K" failed="No K could be suggested" />
              )}
            </section>
          )}
        </div>
        {shown && <ClusterTable clustering={shown} />}
      </div>
    </>
  );
}
