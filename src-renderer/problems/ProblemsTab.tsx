import { withCount } from '../components/Labels';
import { RunNotice } from '../components/RunNotice';
import { Segments } from '../components/Segments';
import { useDataset } from '../datasets/context';
import { ExactDuplicates } from '../duplicates/ExactDuplicates';
import { useComputed } from '../state/runs';
import { changeView, useView, type ProblemSection } from '../state/views';
import { call } from '../transport';
import { FindingFilters } from './FindingFilters';
import { Findings } from './Findings';
import { GroupReview } from '../matching/GroupReview';
import { MatchingActions } from '../matching/MatchingActions';
import classes from './problems.module.css';

export function ProblemsTab() {
  const { id, profile } = useDataset();
  const { problemSection: section, duplicateColumns } = useView(id);
  const ofCells = section === 'findings' || section === 'dismissed';
  const input = { datasetId: id };
  // Each search starts when its section is first shown.
  const { value: found, run } = useComputed('problems.get', input, ofCells ? () => call('problems.find', input) : null);
  const search = useComputed('matching.get', input, section === 'fuzzy' ? () => call('matching.find', input) : null);
  const matching = search.run ? undefined : search.value;
  const dismissed = found?.findings.filter((finding) => finding.dismissed);
  const findings = found?.findings.filter((finding) => !finding.dismissed);
  const shown = section === 'dismissed' ? dismissed : findings;
  const countExact = duplicateColumns.length === 0 ? profile.countDuplicateRows : undefined;

  return (
    <div className="fill" style={{ background: 'var(--surface)' }}>
      <div className={classes.toolbar}>
        <Segments<ProblemSection>
          label="What to review"
          value={section}
          onChange={(problemSection) => changeView(id, { problemSection })}
          options={{
            findings: withCount('Findings', findings?.length),
            dismissed: withCount('Dismissed', dismissed?.length),
            exact: withCount('Exact duplicates', countExact),
            fuzzy: withCount('Fuzzy duplicates', matching?.countSurplus),
          }}
        />
        {ofCells && shown && shown.length > 0 && <FindingFilters findings={shown} />}
        {section === 'fuzzy' && <MatchingActions matching={matching} restart={search.restart} />}
      </div>
      {section === 'exact' ? (
        <ExactDuplicates />
      ) : section === 'fuzzy' ? (
        matching ? (
          <GroupReview matching={matching} />
        ) : (
          <RunNotice run={search.run!} doing="Looking for fuzzy duplicates" failed="The rows could not be matched" />
        )
      ) : shown ? (
        <Findings findings={shown} dismissed={section === 'dismissed'} countDismissed={dismissed?.length ?? 0} />
      ) : (
        <RunNotice run={run!} doing="Looking for problems" failed="The search for problems failed" />
      )}
    </div>
  );
}
