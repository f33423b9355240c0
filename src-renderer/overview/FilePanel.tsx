import type { SourceDetails } from '@shared/import/import';
import { Fact, Facts } from '../components/Facts';
import { LinkButton } from '../components/LinkButton';
import { Panel } from '../components/Panel';
import { useDataset } from '../datasets/context';
import { setUpReread } from '../import/actions';
import { SettingFacts } from '../import/SettingFacts';
import { sourceLabels } from '../import/SourceFields';
import { settingsIn } from '../import/wording';

export function FilePanel() {
  const dataset = useDataset();
  const { source } = dataset;
  const given = (Object.keys(sourceLabels) as (keyof SourceDetails)[]).filter((name) => source[name]);
  return (
    <>
      <Panel
        title="How the file was read"
        action={
          settingsIn(dataset.profile.import).length > 0 && (
            <LinkButton onClick={() => setUpReread(dataset)}>Change…</LinkButton>
          )
        }
      >
        <Facts>
          <SettingFacts applied={dataset.profile.import} given={dataset.version.settings} />
        </Facts>
      </Panel>
      {given.length > 0 && (
        <Panel title="Source">
          <Facts>
            {given.map((name) => (
              <Fact key={name} label={sourceLabels[name]}>
                {source[name]}
              </Fact>
            ))}
          </Facts>
        </Panel>
      )}
    </>
  );
}
