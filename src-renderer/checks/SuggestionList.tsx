import { Button } from '@mantine/core';
import type { CheckStatus, Suggestion } from '@shared/check';
import { counted } from '@shared/wording';
import { useMemo, useState, type ReactNode } from 'react';
import { notifyFailure } from '../components/notify';
import { VirtualList } from '../components/VirtualList';
import { useDataset } from '../dataset/context';
import { call } from '../transport';
import classes from './checks.module.css';

interface Props {
  suggestions: Suggestion[];
  empty: ReactNode;
  onAcceptedAll: () => void;
}

export function SuggestionList({ suggestions, empty, onAcceptedAll }: Props) {
  const { id } = useDataset();
  // They leave the list at once, so that a second click cannot add them twice.
  const [taken, setTaken] = useState<ReadonlySet<string>>(new Set());
  const items = useMemo(
    () =>
      suggestions
        .map((suggestion) => ({ ...suggestion, key: JSON.stringify(suggestion.spec), label: suggestion.title }))
        .filter(({ key }) => !taken.has(key)),
    [suggestions, taken],
  );

  function add(chosen: typeof items, status: CheckStatus, then?: () => void) {
    const keys = new Set(chosen.map(({ key }) => key));
    setTaken((last) => new Set([...last, ...keys]));
    call('checks.add', { datasetId: id, specs: chosen.map(({ spec }) => spec), status }).then(then, (error) => {
      setTaken((last) => new Set([...last].filter((key) => !keys.has(key))));
      notifyFailure(error);
    });
  }

  return (
    <>
      {items.length > 0 && (
        <div className={classes.banner}>
          <p>These suit what the profile found. An accepted one becomes active, and a dismissed one is archived.</p>
          <Button size="compact-sm" variant="default" onClick={() => add(items, 'active', onAcceptedAll)}>
            Accept {items.length > 1 && 'all '}
            {counted(items.length, 'suggestion')}
          </Button>
        </div>
      )}
      <VirtualList label="Suggestions" items={items} height={55} empty={empty}>
        {(item) => (
          <div className={classes.suggestion}>
            <div>
              <h3>{item.title}</h3>
              <p className="muted">{item.reason}</p>
            </div>
            <Button size="compact-sm" variant="subtle" color="gray" onClick={() => add([item], 'archived')}>
              Dismiss
            </Button>
            <Button size="compact-sm" variant="default" onClick={() => add([item], 'active')}>
              Accept
            </Button>
          </div>
        )}
      </VirtualList>
    </>
  );
}
