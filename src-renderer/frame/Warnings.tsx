import { CloseButton } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { TriangleAlert } from 'lucide-react';
import { useValue } from '../state/answers';
import classes from './frame.module.css';

export function Warnings() {
  const warnings = useValue('workspace.status', {})?.warnings ?? [];
  const dismissed = useSet<string>();
  return warnings
    .filter((warning) => !dismissed.has(warning))
    .map((warning) => (
      <div key={warning} className={classes.warning} role="alert">
        <TriangleAlert size={16} color="var(--missing)" />
        <p>{warning}</p>
        <CloseButton size="sm" aria-label="Dismiss the warning" onClick={() => dismissed.add(warning)} />
      </div>
    ));
}
