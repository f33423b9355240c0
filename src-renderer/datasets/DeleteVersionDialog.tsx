import { List } from '@mantine/core';
import type { DatasetDetail, Version } from '@shared/datasets/dataset';
import { useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { completion } from '../state/jobs';
import { call } from '../transport';

/** The version in use, and every one that was made from it. */
export function versionsToDelete({ version, versions }: DatasetDetail): Version[] {
  const found = [version];
  for (const other of versions) if (found.some(({ id }) => id === other.madeFrom)) found.push(other);
  return found;
}

export function DeleteVersionDialog({ dataset, onClose }: { dataset: DatasetDetail; onClose: () => void }) {
  // Fixed on opening, so that a delivery that arrives meanwhile is not the one that goes.
  const [[version, ...later]] = useState(() => versionsToDelete(dataset) as [Version, ...Version[]]);
  const versionIds = [version, ...later].map(({ id }) => id);
  const remove = () => call('datasets.deleteVersions', { datasetId: dataset.id, versionIds }).then(completion);
  return (
    <FormDialog
      title={`Delete version ${version.number}?`}
      action="Delete"
      destructive
      onSubmit={remove}
      onClose={onClose}
    >
      <p>
        “{version.label}” is removed from Assay, with its rows, its settings and its runs of checks. This cannot be
        undone. Nothing outside Assay is deleted.
      </p>
      {later.length > 0 && (
        <>
          <p style={{ marginTop: 8 }}>What was made from it goes too:</p>
          <List fz="inherit">
            {later.map(({ id, number, label }) => (
              <List.Item key={id}>
                Version {number}: {label}
              </List.Item>
            ))}
          </List>
        </>
      )}
    </FormDialog>
  );
}
