import { agreementLabels, agreements, leftOutReasons, type Matching } from '@shared/matching/matching';
import { counted, formatShare } from '@shared/wording';
import { Dialog } from '../components/Dialog';
import { Dash } from '../components/Labels';
import { Table } from '../components/Table';
import { useDataset } from '../datasets/context';
import classes from './fuzzy.module.css';

const formatWeight = (weight: number) => `${weight < 0 ? '−' : '+'}${Math.abs(weight).toFixed(1)}`;

export function LearntDialog({ matching, onClose }: { matching: Matching; onClose: () => void }) {
  const { variables } = useDataset().profile;
  const named = (columns: number[]) => columns.map((column) => variables[column]!.name).join(', ');
  const { columns, leftOut, blocking, countPairsCompared } = matching;
  const heaviest = Math.max(1, ...columns.flatMap(({ levels }) => levels.map(({ weight }) => Math.abs(weight))));
  return (
    <Dialog size={860} title="What was learnt" onClose={onClose}>
      <div className="stack wrap">
        <p className="muted">
          Each weight was learnt from this table. A point doubles the odds that two rows are duplicates, and a negative
          one halves them. Sharing a rare value counts for more, and a missing cell counts for nothing.
        </p>
        <Table
          label="Weights"
          headings={['Column', ...agreements.map((each) => ({ label: agreementLabels[each], figure: true }))]}
        >
          {columns.map(({ column, levels, dependsOn }) => (
            <tr key={column}>
              <th scope="row">
                {named([column])} {dependsOn.length > 0 && <span className="muted">goes with {named(dependsOn)}</span>}
              </th>
              {agreements.map((agreement) => {
                const level = levels.find((other) => other.agreement === agreement);
                return (
                  <td key={agreement} className="figure">
                    {level ? (
                      <span
                        className={classes.weight}
                        data-against={level.weight < 0 || undefined}
                        style={{ backgroundSize: `${(100 * Math.abs(level.weight)) / heaviest}% 100%` }}
                        title={`${formatShare(level.amongDuplicates)} of duplicate pairs`}
                      >
                        {formatWeight(level.weight)}
                      </span>
                    ) : (
                      <Dash />
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </Table>
        {Object.entries(leftOutReasons).map(([reason, words]) => {
          const those = leftOut.filter((other) => other.reason === reason).map(({ column }) => column);
          return (
            those.length > 0 && (
              <p key={reason}>
                Left out: {named(those)}. <span className="muted">{words}.</span>
              </p>
            )
          );
        })}
        <p className="muted">
          {counted(countPairsCompared, 'pair')} of rows compared: the rows were sorted in{' '}
          {counted(blocking.keys.length, 'way')}, and each set against the next {blocking.neighbours}.
        </p>
      </div>
    </Dialog>
  );
}
