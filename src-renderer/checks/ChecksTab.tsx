import { Button } from '@mantine/core';
import type { Analysis, CheckResult } from '@shared/checks/analysis';
import type { CheckStatus } from '@shared/checks/check';
import { isDue } from '@shared/checks/verdict';
import { counted } from '@shared/wording';
import { Archive, FilePen, Lightbulb, ListChecks, Search } from 'lucide-react';
import { useState } from 'react';
import { Banner } from '../components/Banner';
import { withCount } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { AnswerNotice, EmptyNotice } from '../components/Notice';
import { matches, SearchBox } from '../components/SearchBox';
import { Segments } from '../components/Segments';
import { VerdictBanner } from '../components/VerdictBadge';
import { useDataset } from '../datasets/context';
import { nameOfVersion, switchDelivery } from '../datasets/deliveries';
import { useAnalysis } from './analyses';
import { changeView, useView, type CheckSection } from '../state/views';
import { formatMoment } from '../wording/times';
import { CheckActions } from './CheckActions';
import { CheckDialog } from './CheckDialog';
import { CheckList } from './CheckList';
import classes from './checks.module.css';
import { History } from './History';
import { linesOfRun, type Line } from './lines';
import { RunFigures } from './RunFigures';
import { SuggestionList } from '../inference/SuggestionList';
import { isSuggestion } from '../inference/suggestions';
import { useChecks } from './useChecks';

const picks = { passed: 'passed', failed: 'failed', skipped: 'were skipped', error: 'could not be computed' };

export function ChecksTab() {
  const { id, verdict } = useDataset();
  const section = useView(id).checkSection;
  const { lines, latest, openRun, suggestions, runs, loading, ...answer } = useChecks();
  const opened = useAnalysis(openRun ?? undefined);
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState<CheckResult['status'] | null>(null);
  const [adding, setAdding] = useState<{ datasetId: string | null } | null>(null);
  if (loading) return <AnswerNotice of="checks" answer={answer} />;

  const withStatus = (wanted: CheckStatus) =>
    lines.filter(({ check }) => check?.status === wanted && !isSuggestion(check));
  const active = withStatus('active');
  const lists = { active, draft: withStatus('draft'), archived: withStatus('archived') };

  const current = !isDue(verdict) && active.length === (latest?.checks.length ?? 0);
  const shown = opened?.verdict ?? verdict;

  const matchesSearch = ({ label, spec }: Pick<Line, 'label' | 'spec'>) =>
    matches(search, label, spec.rule, ...spec.columns);
  const narrowed = (all: Line[]) =>
    all.filter((line) => matchesSearch(line) && (!status || line.found?.result.status === status));

  function show(checkSection: CheckSection) {
    setStatus(null);
    changeView(id, { checkSection, openRun: null });
  }

  const empties = {
    active: (
      <EmptyNotice
        icon={ListChecks}
        title="No checks yet"
        message="A check says what good data looks like, and finds every row that differs."
      >
        {suggestions.length > 0 && (
          <Button variant="filled" onClick={() => show('suggested')}>
            Review {counted(suggestions.length, 'suggestion')}
          </Button>
        )}
        <Button onClick={() => setAdding({ datasetId: id })}>Add a check…</Button>
      </EmptyNotice>
    ),
    suggested: (
      <EmptyNotice
        icon={Lightbulb}
        title="Nothing more to suggest"
        message="Suggest looks again, at a level that you choose."
      />
    ),
    draft: <EmptyNotice icon={FilePen} title="No drafts" message="A draft is kept, but does not run." />,
    archived: <EmptyNotice icon={Archive} title="Nothing is archived" message="Dismissed suggestions come here too." />,
  };
  const noMatch = (search || status) && <EmptyNotice icon={Search} title="No check matches" />;

  return (
    <div className={classes.tab}>
      <div className={classes.lead}>
        <VerdictBanner verdict={shown} />
      </div>
      <div className={classes.figures}>
        <RunFigures
          verdict={shown}
          analysis={openRun ? opened : latest}
          onPick={(picked) => {
            // The active checks are not all that ran, once some have been archived or deleted.
            if (!openRun)
              changeView(id, current ? { checkSection: 'active' } : { checkSection: 'history', openRun: latest?.id });
            setStatus(picked);
          }}
        />
      </div>
      <div className="toolbar">
        <Segments<CheckSection>
          label="What to list"
          value={section}
          onChange={show}
          options={{
            active: withCount('Active', active.length),
            suggested: withCount('Suggested', suggestions.length),
            draft: withCount('Drafts', lists.draft.length),
            archived: withCount('Archived', lists.archived.length),
            history: withCount('History', runs.length),
          }}
        />
        <div className={classes.search}>
          {(section !== 'history' || openRun) && <SearchBox label="Find a check" text={search} onChange={setSearch} />}
        </div>
        <CheckActions active={active} current={current} onAdd={(datasetId) => setAdding({ datasetId })} />
      </div>
      {opened && <RunBanner analysis={opened} onClose={() => show('history')} />}
      {status && (
        <Banner>
          <p>Only the checks that {picks[status]} are listed.</p>
          <LinkButton onClick={() => setStatus(null)}>List all</LinkButton>
        </Banner>
      )}
      {section === 'suggested' ? (
        <SuggestionList
          suggestions={suggestions.filter(matchesSearch)}
          empty={noMatch || empties.suggested}
          onAcceptedAll={() => show('active')}
        />
      ) : section !== 'history' ? (
        <CheckList key={section} lines={narrowed(lists[section])} empty={noMatch || empties[section]} />
      ) : openRun ? (
        <CheckList key={openRun} lines={narrowed(linesOfRun(opened))} empty={noMatch} />
      ) : (
        <History runs={runs} />
      )}
      {adding && <CheckDialog {...adding} onClose={() => setAdding(null)} />}
    </div>
  );
}

function RunBanner({ analysis, onClose }: { analysis: Analysis; onClose: () => void }) {
  const dataset = useDataset();
  const checked = dataset.versions.find(({ id }) => id === analysis.versionId);
  if (!checked) return null;
  return (
    <Banner>
      <p>
        The run of {formatMoment(analysis.createdAt)} on {nameOfVersion(dataset, checked)}, with its checks as they were
        then.
        {checked.id !== dataset.version.id &&
          ' That table is no longer in use, so its rows do not open. A check that failed can export them.'}
      </p>
      {checked.deliveryId !== dataset.version.deliveryId && (
        <LinkButton onClick={() => switchDelivery(dataset.id, checked.id)}>Go to that delivery</LinkButton>
      )}
      <LinkButton onClick={onClose}>Back to all runs</LinkButton>
    </Banner>
  );
}
