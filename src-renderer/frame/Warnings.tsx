import { CloseButton } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { TriangleAlert } from 'lucide-react';
import { Banner } from '../components/Banner';
import { useValue } from '../state/answers';

export function Warnings() {
  const warnings = useValue('workspace.status', {})?.warnings ?? [];
  const dismissed = useSet<string>();
  return warnings
    .filter((warning) => !dismissed.has(warning))
    .map((warning) => (
      <Banner key={warning} role="alert" tone="fair" icon={TriangleAlert}>
        <p>{warning}</p>
        <CloseButton size="sm" aria-label="Dismiss the warning" onClick={() => dismissed.add(warning)} />
      </Banner>
    ));
}
