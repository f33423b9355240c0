import { AnswerNotice } from '../components/Notice';
import { Segments } from '../components/Segments';
import { useDataset } from '../datasets/context';
import { useAnswer } from '../state/answers';
import { ClustersSection } from './ClustersSection';
import { CorrelationSection } from './CorrelationSection';
import classes from './relations.module.css';
import { change, useRelations } from './state';

export function RelationsTab() {
  const dataset = useDataset();
  const { section } = useRelations();
  const { value: stored, ...answer } = useAnswer('relations.get', { datasetId: dataset.id });
  const Section = section === 'correlation' ? CorrelationSection : ClustersSection;
  return (
    <div className={classes.tab}>
      <Segments
        className={classes.sections}
        label="Kind of relation"
        options={{ correlation: 'Correlation', clusters: 'Clusters' }}
        value={section}
        onChange={(chosen) => change(dataset, { section: chosen })}
      />
      {stored && !answer.stale ? <Section stored={stored} /> : <AnswerNotice of="results" answer={answer} />}
    </div>
  );
}
