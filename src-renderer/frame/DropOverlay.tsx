import { useWindowEvent } from '@mantine/hooks';
import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { notifyFailure } from '../components/notify';
import { droppedPaths } from '../files';
import { importPaths } from '../import/actions';
import classes from './frame.module.css';

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;

export function DropOverlay() {
  // Entering one element comes before leaving the last, so only a count tells when the drag has left the window.
  const [depth, setDepth] = useState(0);

  useWindowEvent('dragenter', (event) => {
    if (carriesFiles(event)) setDepth((entered) => entered + 1);
  });
  useWindowEvent('dragleave', () => setDepth((entered) => Math.max(0, entered - 1)));
  useWindowEvent('dragover', (event) => {
    if (carriesFiles(event)) event.preventDefault();
  });
  useWindowEvent('drop', (event) => {
    setDepth(0);
    if (!carriesFiles(event)) return;
    event.preventDefault();
    droppedPaths([...(event.dataTransfer?.files ?? [])]).then(importPaths, notifyFailure);
  });

  if (depth === 0) return null;
  return (
    <div className={classes.overlay}>
      <FileUp size={36} color="var(--accent)" />
      <strong>Drop to import</strong>
      <span className="muted">Each table becomes a dataset. A .yaml file is applied as a recipe.</span>
    </div>
  );
}
