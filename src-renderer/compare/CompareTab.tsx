import { changesIn, type Comparison } from '@shared/compare/comparison';
import { formatCount, formatScore, shorten } from '@shared/wording';
import { GitCompareArrows } from 'lucide-react';
import { EmptyNotice } from '../components/Notice';
import { Page } from '../components/Page';
import { Panel } from '../components/Panel';
import { Select } from '../components/Select';
import { Table } from '../components/Table';
import { useDataset } from '../datasets/context';
import { nameOfVersion } from '../datasets/deliveries';
import { useDatasets } from '../state/workspace';
import { dash } from '../wording/numbers';
import { ChangeList } from './ChangeList';
import classes from './compare.module.css';
import { Pending } from './Pending';
import { RowsPanel } from './RowsPanel';
import { earlierVersion, useChosenSides, useComparison, type Sides } from './state';

export function CompareTab() {
  const dataset = useDataset();
  const { id, version, versions } = dataset;
  const datasets = useDatasets();
  const own = versions
    .filter((other) => other.id !== version.id)
    .toReversed()
    .map((other) => ({
      datasetId: id,
      value: other.id,
      label: `${shorten(other.label, 60)} (${nameOfVersion(dataset, other)})`,
    }));
  const others = datasets
    .filter((other) => other.id !== id)
    .map((other) => ({ datasetId: other.id, value: other.version.id, label: shorten(other.name, 80) }));
  const choices = [...own, ...others];
  const chosen = useChosenSides((sides) => sides[version.id]);
  const old =
    choices.find(({ value }) => value === chosen?.versionId) ??
    choices.find(({ value }) => value === earlierVersion(dataset)?.id);

  if (choices.length === 0)
    return (
      <EmptyNotice
        icon={GitCompareArrows}
        title="There is nothing to compare with yet"
        message="Import the next delivery of this dataset, or another file as a dataset of its own."
      />
    );
  const groups = Object.entries({ Versions: own, 'Other datasets': others })
    .filter(([, items]) => items.length > 0)
    .map(([group, items]) => ({ group, items: items.map(({ value, label }) => ({ value, label })) }));
  return (
    <Page width={1320}>
      <Select
        label="What changed since"
        className={classes.since}
        value={old?.value ?? ''}
        data={old ? groups : [{ value: '', label: 'Choose the older table…', disabled: true }, ...groups]}
        onChange={(versionId) => {
          const { datasetId } = choices.find(({ value }) => value === versionId)!;
          useChosenSides.setState({ [version.id]: { datasetId, versionId } });
        }}
      />
      {old && (
        <Changes
          key={old.value}
          sides={{
            old: { datasetId: old.datasetId, versionId: old.value },
            new: { datasetId: id, versionId: version.id },
          }}
        />
      )}
    </Page>
  );
}

function Changes({ sides }: { sides: Sides }) {
  const compared = useComparison(sides);
  const { comparison } = compared;
  if (!comparison) return <Pending run={compared.run} />;
  const changes = changesIn(comparison);
  return (
    <>
      <div className={classes.summary}>
        <Panel title="Columns and values">
          {changes.length === 0 && <p>The columns are the same, and nothing has shifted beyond chance.</p>}
          <ChangeList changes={changes} first={8} />
        </Panel>
        <Sizes comparison={comparison} />
      </div>
      <RowsPanel sides={sides} comparison={comparison} compared={compared} />
    </>
  );
}

function Sizes({ comparison }: { comparison: Comparison }) {
  const dataset = useDataset();
  const nameOf = ({ versionId, name }: Comparison['old']) => {
    const own = dataset.versions.find(({ id }) => id === versionId);
    return own ? nameOfVersion(dataset, own) : name;
  };
  return (
    <Panel title="Side by side">
      <Table
        headings={[
          {},
          { label: 'Rows', figure: true },
          { label: 'Columns', figure: true },
          { label: 'Profile score', figure: true },
        ]}
      >
        {Object.entries({ Old: comparison.old, New: comparison.new }).map(([label, side]) => (
          <tr key={label}>
            <th scope="row" className="wrap">
              <span className="muted">{label}:</span> {nameOf(side)}
            </th>
            <td className="figure">{formatCount(side.countRows)}</td>
            <td className="figure">{formatCount(side.countVariables)}</td>
            <td className="figure">{side.profileScore === null ? dash : formatScore(side.profileScore)}</td>
          </tr>
        ))}
      </Table>
      {comparison.settingsDiffer && <p className="muted">The two scores rest on different column settings.</p>}
    </Panel>
  );
}
