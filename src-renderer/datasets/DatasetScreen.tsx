import type { DatasetDetail } from '@shared/datasets/dataset';
import { ErrorBoundary } from '../components/ErrorBoundary';
import { withCount } from '../components/Labels';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { ScreenTabs } from '../components/Screen';
import { Origin } from '../datastores/Origin';
import { useAnswer } from '../state/answers';
import { changeView, useView } from '../state/views';
import { useListedDataset } from '../state/workspace';
import { MisfitBanner } from '../steps/MisfitBanner';
import { StepsButton } from '../steps/StepsButton';
import { StepsPanel } from '../steps/StepsPanel';
import { DatasetContext } from './context';
import { DatasetHeader } from './DatasetHeader';
import { tabs } from './tabs';

const columnNamesOf = ({ profile }: DatasetDetail) => profile.variables.map(({ name }) => name).join();

export function DatasetScreen({ id }: { id: string }) {
  const dataset = useListedDataset(id);
  const { value: detail, failure, retry } = useAnswer('datasets.get', { datasetId: id });
  const { tab } = useView(id);
  if (!dataset) return null;
  const { component: Content, outlivesSteps } = tabs.find(({ id }) => id === tab)!;

  return (
    <>
      <DatasetHeader dataset={dataset} detail={detail} />
      <Origin dataset={dataset} />
      {detail ? (
        <DatasetContext value={detail}>
          <ScreenTabs
            tabs={tabs.map(({ id, label, count }) => ({ id, label: withCount(label, count?.(detail.profile)) }))}
            shown={tab}
            action={<StepsButton />}
            banner={<MisfitBanner />}
            aside={<StepsPanel />}
            onShow={(chosen) => changeView(id, { tab: chosen })}
          >
            <ErrorBoundary key={outlivesSteps ? columnNamesOf(detail) : detail.version.id}>
              <Content />
            </ErrorBoundary>
          </ScreenTabs>
        </DatasetContext>
      ) : failure ? (
        <FailureNotice title="The dataset could not be opened" message={failure.message} onRetry={retry} />
      ) : (
        <LoadingNotice label="Opening the dataset" />
      )}
    </>
  );
}
