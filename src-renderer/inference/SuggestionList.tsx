import { Button } from '@mantine/core';
import type { Check, CheckStatus } from '@shared/checks/check';
import { describeDifferences, differencesOf } from '@shared/checks/check-changes';
import { counted, formatShare } from '@shared/wording';
import { useMemo, useState, type ReactNode } from 'react';
import { Banner } from '../components/Banner';
import { Badge } from '../components/Labels';
import { notifyFailure } from '../components/notify';
import { ignoreRepeatedClick } from '../components/repeated-click';
import { VirtualList } from '../components/VirtualList';
import { useDataset } from '../datasets/context';
import { CheckDialog } from '../checks/CheckDialog';
import classes from './inference.module.css';
import { settle, type Offer } from './suggestions';

interface Props {
  suggestions: Offer[];
  empty: ReactNode;
  onAcceptedAll: () => void;
}

export function SuggestionList({ suggestions, empty, onAcceptedAll }: Props) {
  const { id } = useDataset();
  // They leave the list at once, so that a second click cannot add them twice.
  const [taken, setTaken] = useState<ReadonlySet<string>>(new Set());
  const [edited, setEdited] = useState<Check>();
  const items = useMemo(() => suggestions.filter(({ key }) => !taken.has(key)), [suggestions, taken]);
  // A change that would make a failing check pass is accepted only by itself.
  const harmless = items.filter(({ change }) => !change?.failing);

  function take(chosen: Offer[], status: CheckStatus, then?: () => void) {
    const keys = new Set(chosen.map(({ key }) => key));
    setTaken((last) => last.union(keys));
    settle(id, chosen, status).then(then, (error) => {
      setTaken((last) => last.difference(keys));
      notifyFailure(error);
    });
  }

  return (
    <>
      {items.length > 0 && (
        <Banner onClickCapture={ignoreRepeatedClick}>
          <p>
            These suit what the profile found. An accepted one becomes active, and a dismissed one is archived.
            {harmless.length < items.length && ' A change to a failing check is accepted only by its own button.'}
          </p>
          {items.length > 1 && (
            <Button size="compact-sm" variant="subtle" color="gray" onClick={() => take(items, 'archived')}>
              Dismiss all
            </Button>
          )}
          {harmless.length > 0 && (
            <Button size="compact-sm" onClick={() => take(harmless, 'active', onAcceptedAll)}>
              Accept {items.length > 1 && harmless.length === items.length && 'all '}
              {counted(harmless.length, 'suggestion')}
            </Button>
          )}
        </Banner>
      )}
      <VirtualList label="Suggestions" items={items} height={55} empty={empty}>
        {(item) => (
          <div className={classes.suggestion} onClickCapture={ignoreRepeatedClick}>
            <div>
              <h3>{item.label}</h3>
              {item.change && (
                <p>
                  Replaces “{item.change.old.title}”:{' '}
                  {describeDifferences(differencesOf(item.change.old.spec, item.spec))}.
                </p>
              )}
              <p className="muted">{item.reason}</p>
            </div>
            {item.change?.failing && <Badge tone="fair">Loosens a failing check</Badge>}
            {item.check?.inferred && (
              <>
                <Badge tone="quiet">Level {item.check.inferred.level}</Badge>
                <span className={classes.passing}>{formatShare(item.check.inferred.passRate)} pass</span>
                <Button size="compact-sm" variant="subtle" color="gray" onClick={() => setEdited(item.check)}>
                  Edit…
                </Button>
              </>
            )}
            <Button size="compact-sm" variant="subtle" color="gray" onClick={() => take([item], 'archived')}>
              Dismiss
            </Button>
            <Button size="compact-sm" onClick={() => take([item], 'active')}>
              Accept
            </Button>
          </div>
        )}
      </VirtualList>
      {edited && <CheckDialog datasetId={id} check={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}
