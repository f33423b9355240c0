import { SegmentedControl } from '@mantine/core';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { useDataset } from '../datasets/context';
import { useAnswer } from '../state/answers';
import { ClustersSection } from './ClustersSection';
import { CorrelationSection } from './CorrelationSection';
import classes from './relations.module.css';
import { change, useRelations } from './state';

export function RelationsTab() {
  const dataset = useDataset();
  const { section } = useRelations();
  const { value: stored, failure, stale, retry } = useAnswer('relations.get', { datasetId: dataset.id });
  const Section = section === 'correlation' ? CorrelationSection : ClustersSection;
  return (
    <div className={classes.tab}>
      <SegmentedControl
        className={classes.sections}
        aria-label="Kind of relation"
        value={section}
        data={[
          { value: 'correlation', label: 'Correlation' },
          { value: 'clusters', label: 'Clusters' },
        ]}
        onChange={(chosen) => change(dataset, { section: chosen })}
      />
      {failure ? (
        <FailureNotice title="The results could not be opened" message={failure.message} onRetry={retry} />
      ) : stored && !stale ? (
        <Section stored={stored} />
      ) : (
        <LoadingNotice label="Opening the results" />
      )}
    </div>
  );
}
