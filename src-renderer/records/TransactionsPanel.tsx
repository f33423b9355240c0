import { formatCount } from '@shared/wording';
import { FailureCallout } from '../components/Banner';
import { Panel } from '../components/Panel';
import { Table } from '../components/Table';
import { useAnswer } from '../state/answers';

const counts = {
  countRequests: 'Requests',
  countRecords: 'Records',
  countValid: 'Valid',
  countCleansed: 'Cleansed',
  countMissing: 'Missing',
  countInvalid: 'Invalid',
} as const;
const mostShown = 100;

/** What scripts have sent to `cleanseRecords`. Nothing is shown until one has. */
export function TransactionsPanel() {
  const { value: days = [], failure } = useAnswer('records.counts', { limit: mostShown });
  if (days.length === 0 && !failure) return null;
  return (
    <Panel title="Transactions">
      <p className="muted">
        Records sent to <span className="code">/api/v1/cleanseRecords</span>, by day in UTC. Only these counts are kept.
        {days.length === mostShown && ` The latest ${mostShown} rows are shown.`}
      </p>
      <FailureCallout message={failure?.message} />
      <Table headings={['Day', 'Rule', 'Sent by', ...Object.values(counts).map((label) => ({ label, figure: true }))]}>
        {days.map((row) => (
          <tr key={JSON.stringify([row.day, row.rule, row.requestedBy])}>
            <td className="truncate">{row.day}</td>
            <td className="wrap">{row.rule}</td>
            <td className="wrap">{row.requestedBy}</td>
            {(Object.keys(counts) as (keyof typeof counts)[]).map((count) => (
              <td key={count} className={row[count] === 0 ? 'figure faint' : 'figure'}>
                {formatCount(row[count])}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </Panel>
  );
}
