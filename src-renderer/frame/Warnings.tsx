import { CloseButton } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { dismissWarning, useWorkspace } from '../state/workspace';
import classes from './frame.module.css';

export function Warnings() {
  const warnings = useWorkspace((workspace) => workspace.warnings);
  return warnings.map((warning) => (
    <div key={warning} className={classes.warning} role="alert">
      <TriangleAlert size={16} color="var(--missing)" />
      <p>{warning}</p>
      <CloseButton size="sm" aria-label="Dismiss the warning" onClick={() => dismissWarning(warning)} />
    </div>
  ));
}
