import { SegmentedControl } from '@mantine/core';
import { formatCount } from '@shared/wording';
import { RunNotice } from '../components/RunNotice';
import { useDataset } from '../datasets/context';
import { ExactDuplicates } from '../duplicates/ExactDuplicates';
import { changeView, useView, type ProblemSection } from '../state/views';
import { FindingFilters } from './FindingFilters';
import { Findings } from './Findings';
import { FixBanner } from './FixBanner';
import { FuzzyDuplicates } from '../matching/FuzzyDuplicates';
import { MatchingActions } from '../matching/MatchingActions';
import { useMatching } from '../matching/state';
import classes from './problems.module.css';
import { useProblems } from './state';

const labels: Record<ProblemSection, string> = {
  findings: 'Findings',
  dismissed: 'Dismissed',
  exact: 'Exact duplicates',
  fuzzy: 'Fuzzy duplicates',
};

export function ProblemsTab() {
  const { id, profile } = useDataset();
  const { problemSection: section, duplicateColumns } = useView(id);
  const ofCells = section === 'findings' || section === 'dismissed';
  const { found, run } = useProblems(ofCells);
  const matching = useMatching(false).found;
  const dismissed = found?.findings.filter((finding) => finding.dismissed);
  const findings = found?.findings.filter((finding) => !finding.dismissed);
  const shown = section === 'dismissed' ? dismissed : findings;
  const counts = {
    findings: findings?.length,
    dismissed: dismissed?.length,
    exact: duplicateColumns.length === 0 ? profile.countDuplicateRows : undefined,
    fuzzy: matching?.countSurplus,
  };

  return (
    <div className={classes.tab}>
      <div className={classes.toolbar}>
        <SegmentedControl<ProblemSection>
          aria-label="What to review"
          value={section}
          onChange={(problemSection) => changeView(id, { problemSection })}
          data={(Object.keys(labels) as ProblemSection[]).map((value) => ({
            value,
            label: (
              <>
                {labels[value]}{' '}
                {counts[value] !== undefined && <span className={classes.count}>{formatCount(counts[value])}</span>}
              </>
            ),
          }))}
        />
        {ofCells && shown && shown.length > 0 && <FindingFilters findings={shown} />}
        {section === 'fuzzy' && <MatchingActions matching={matching} />}
      </div>
      {ofCells && <FixBanner />}
      {section === 'exact' ? (
        <ExactDuplicates />
      ) : section === 'fuzzy' ? (
        <FuzzyDuplicates />
      ) : shown ? (
        <Findings findings={shown} dismissed={section === 'dismissed'} countDismissed={dismissed?.length ?? 0} />
      ) : (
        <RunNotice run={run} doing="Looking for problems" failed="The search for problems failed" />
      )}
    </div>
  );
}
