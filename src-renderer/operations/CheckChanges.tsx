import { changeLabels, describeChange } from '@shared/checks/check-changes';
import type { CheckChange, TableResult } from '@shared/operations/operation';
import { AbridgedTable } from '../components/Table';

const order: CheckChange['action'][] = ['kept', 'suggested', 'changed', 'archived', 'added'];

/** What a profile did to checks, with those that fail first. */
export function CheckChanges({ results }: { results: TableResult[] }) {
  const changes = results
    .flatMap(({ table, checkChanges }) => checkChanges.map((change) => ({ table, ...change })))
    .sort((a, b) => Number(b.failing) - Number(a.failing) || order.indexOf(a.action) - order.indexOf(b.action));
  if (changes.length === 0) return <p className="muted">No change to an active check is recorded.</p>;
  return (
    <AbridgedTable
      label="Check changes"
      headings={[{ label: 'Dataset', width: '22%' }, { label: 'Change', width: 140 }, 'Check']}
      items={changes}
      first={20}
    >
      {(change) => (
        <tr key={change.checkId}>
          <td>{change.table}</td>
          <td>{changeLabels[change.action]}</td>
          <td>{describeChange(change)}</td>
        </tr>
      )}
    </AbridgedTable>
  );
}
