import { Button } from '@mantine/core';
import type { Finding } from '@shared/problems/problems';
import { counted } from '@shared/wording';
import { Archive, CircleCheck, Search } from 'lucide-react';
import { EmptyNotice } from '../components/Notice';
import { useDataset } from '../datasets/context';
import { FindingDetail } from './FindingDetail';
import { FindingList } from './FindingList';
import classes from './problems.module.css';
import { changeReview, useReview } from './state';

interface Props {
  findings: Finding[];
  /** Whether these are the dismissed ones. */
  dismissed: boolean;
  countDismissed: number;
}

export function Findings({ findings, dismissed, countDismissed }: Props) {
  const { id, profile } = useDataset();
  const { kind, column, open } = useReview(id);
  const listed = findings.filter((other) => (!kind || other.kind === kind) && (!column || other.column === column));

  if (findings.length === 0)
    return dismissed ? (
      <EmptyNotice icon={Archive} title="Nothing is dismissed" message="A finding that you dismiss is kept here." />
    ) : (
      <EmptyNotice
        icon={CircleCheck}
        title={countDismissed > 0 ? 'Nothing else looks wrong' : 'Nothing looks wrong'}
        message={`Assay looked through ${counted(profile.countRows, 'row')} for typos, odd formats, placeholders, outliers and cells that disagree with their group. A wrong value that looks like the rest takes a check to find.`}
      />
    );
  if (listed.length === 0)
    return (
      <EmptyNotice icon={Search} title="No finding matches">
        <Button onClick={() => changeReview(id, { kind: '', column: '' })}>List all</Button>
      </EmptyNotice>
    );

  const known = listed.findIndex((other) => other.id === open.id);
  const place = known >= 0 ? known : Math.min(open.place, listed.length - 1);
  const finding = listed[place]!;
  return (
    <div className={classes.review}>
      <FindingList findings={listed} open={place} />
      <FindingDetail key={finding.id} listed={finding} />
    </div>
  );
}
