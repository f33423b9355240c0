import { counted } from '@shared/wording';
import { CircleCheck } from 'lucide-react';
import { EmptyNotice } from '../components/Notice';
import { RunNotice } from '../components/RunNotice';
import classes from './fuzzy.module.css';
import { GroupReview } from './GroupReview';
import { useMatching } from './state';

export function FuzzyDuplicates() {
  const { found, run } = useMatching();
  if (!found)
    return <RunNotice run={run} doing="Looking for fuzzy duplicates" failed="The rows could not be matched" />;
  if (found.countGroups === 0)
    return (
      <EmptyNotice
        icon={CircleCheck}
        title="No fuzzy duplicates"
        message={`No two rows seem to describe the same thing, going by ${counted(found.columns.length, 'column')}.`}
      />
    );
  return (
    <div className={classes.fuzzy}>
      <GroupReview matching={found} />
    </div>
  );
}
