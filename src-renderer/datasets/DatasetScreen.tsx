import { Tabs } from '@mantine/core';
import type { DatasetDetail } from '@shared/datasets/dataset';
import { formatCount } from '@shared/wording';
import { ErrorBoundary } from '../components/ErrorBoundary';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { Origin } from '../datastores/Origin';
import { useAnswer } from '../state/answers';
import { changeView, useView } from '../state/views';
import { useListedDataset } from '../state/workspace';
import { DatasetContext } from './context';
import classes from './dataset.module.css';
import { DatasetHeader } from './DatasetHeader';
import { tabs } from './tabs';

const columnNamesOf = ({ profile }: DatasetDetail) => profile.variables.map(({ name }) => name).join();

export function DatasetScreen({ id }: { id: string }) {
  const dataset = useListedDataset(id);
  const { value: detail, failure, retry } = useAnswer('datasets.get', { datasetId: id });
  const { tab } = useView(id);
  if (!dataset) return null;

  return (
    <>
      <DatasetHeader dataset={dataset} detail={detail} />
      <Origin dataset={dataset} />
      {detail ? (
        <DatasetContext value={detail}>
          <Tabs
            value={tab}
            onChange={(chosen) => chosen && changeView(id, { tab: chosen })}
            classNames={{ root: classes.tabs, list: classes.list, tab: classes.tab, panel: classes.panel }}
          >
            <Tabs.List>
              {tabs.map(({ id, label, count }) => (
                <Tabs.Tab key={id} value={id}>
                  {label} {count && <span className={classes.count}>{formatCount(count(detail.profile))}</span>}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {tabs
              .filter(({ id }) => id === tab)
              .map(({ id, component: Content, outlivesSteps }) => (
                <Tabs.Panel key={`${id} ${outlivesSteps ? columnNamesOf(detail) : detail.version.id}`} value={id}>
                  <ErrorBoundary>
                    <Content />
                  </ErrorBoundary>
                </Tabs.Panel>
              ))}
          </Tabs>
        </DatasetContext>
      ) : failure ? (
        <FailureNotice title="The dataset could not be opened" message={failure.message} onRetry={retry} />
      ) : (
        <LoadingNotice label="Opening the dataset" />
      )}
    </>
  );
}
