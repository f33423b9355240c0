import { changesIn, describeRowCounts, type Comparison } from '@shared/compare/comparison';
import type { Version } from '@shared/datasets/dataset';
import { counted, formatScore } from '@shared/wording';
import { LinkButton } from '../components/LinkButton';
import { Panel } from '../components/Panel';
import { useDataset } from '../datasets/context';
import { nameOfVersion } from '../datasets/deliveries';
import { ChangeList } from './ChangeList';
import classes from './compare.module.css';
import { Pending } from './Pending';
import { showComparison, useComparison } from './state';

function describeRest({ old, new: fresh, rows, settingsDiffer }: Comparison): string {
  const [before, after] = [old, fresh].map(({ profileScore }) => profileScore !== null && formatScore(profileScore));
  const edited = rows.cells.filter(({ changed }) => changed > 0);
  const cells = edited.reduce((sum, { changed }) => sum + changed, 0);
  const where = edited.length > 3 ? counted(edited.length, 'column') : edited.map(({ column }) => column).join(', ');
  return [
    cells > 0 && `${counted(cells, 'cell')} changed, in ${where}.`,
    !settingsDiffer && before && after && before !== after && `The profile score went from ${before} to ${after}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function WhatChanged({ since }: { since: Version }) {
  const dataset = useDataset();
  const sideOf = ({ id }: Version) => ({ datasetId: dataset.id, versionId: id });
  const compared = useComparison({ old: sideOf(since), new: sideOf(dataset.version) });
  const { comparison } = compared;
  return (
    <div className={classes.lead}>
      <Panel
        title={
          since.id === dataset.version.deliveryId
            ? 'What the steps changed'
            : `What changed since ${nameOfVersion(dataset, since)}`
        }
        action={<LinkButton onClick={() => showComparison(dataset)}>See the whole comparison</LinkButton>}
      >
        {comparison ? (
          <>
            <p>
              <strong>{describeRowCounts(comparison.rows)}</strong> {describeRest(comparison)}
            </p>
            <ChangeList changes={changesIn(comparison)} first={4} />
          </>
        ) : (
          <Pending run={compared.run} />
        )}
      </Panel>
    </div>
  );
}
