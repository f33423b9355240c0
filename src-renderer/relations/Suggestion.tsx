import { Button } from '@mantine/core';
import type { Size } from '@shared/charts/frame';
import type { Palette } from '@shared/charts/palette';
import { suggestionOption } from '@shared/charts/suggestion';
import type { ClusterSuggestion } from '@shared/relations/relations';
import { useCallback } from 'react';
import { SavableChart } from '../charts/SavableChart';
import { useDataset } from '../datasets/context';

interface Props {
  suggestion: ClusterSuggestion;
  inUse: number | undefined;
  onUse: (clusters: number) => void;
}

export function Suggestion({ suggestion, inUse, onUse }: Props) {
  const { name } = useDataset();
  const { suggested, trials } = suggestion;
  const option = useCallback(
    (palette: Palette, size: Size) => suggestionOption(suggestion, palette, size),
    [suggestion],
  );
  return (
    <SavableChart
      label={`Silhouette and elbow, which suggest ${suggested}`}
      fileName={`${name} suggested K`}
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
