import { Button } from '@mantine/core';
import { suggestionOption } from '@shared/charts/suggestion';
import type { ClusterSuggestion } from '@shared/relations/relations';
import { useCallback } from 'react';
import type { Definition } from '../charts/Chart';
import { SavableChart } from '../charts/SavableChart';

interface Props {
  suggestion: ClusterSuggestion;
  inUse: number | undefined;
  onUse: (clusters: number) => void;
}

export function Suggestion({ suggestion, inUse, onUse }: Props) {
  const { suggested, trials } = suggestion;
  const option = useCallback<Definition>((palette, size) => suggestionOption(suggestion, palette, size), [suggestion]);
  return (
    <SavableChart
      label={`Silhouette and elbow, which suggest ${suggested}`}
      fileName="suggested K"
      option={option}
      whole={{ option, size: { width: 640, height: 480 } }}
      onPick={(_series, index) => onUse(trials[index]!.clusters)}
    >
      {inUse !== suggested && (
        <Button size="compact-xs" variant="light" onClick={() => onUse(suggested)}>
          Use {suggested}
        </Button>
      )}
    </SavableChart>
  );
}
