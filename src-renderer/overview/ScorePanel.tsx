import { businessImpacts } from '@shared/columns/profile';
import { formatCount } from '@shared/wording';
import { Formula } from '../components/Formula';
import { Panel } from '../components/Panel';
import { CountLink } from '../components/RowsLink';
import { Score } from '../components/Score';
import { AbridgedTable } from '../components/Table';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import { showColumn } from '../state/views';
import classes from './overview.module.css';

export function ScorePanel({ name }: { name: string }) {
  const { id, profile, verdict } = useDataset();
  const lowestFirst = [...profile.variables.entries()]
    .filter(([, { overflow }]) => !overflow)
    .sort(([, a], [, b]) => a.countGood - b.countGood);
  return (
    <Panel title={`How the ${name.toLowerCase()} is worked out`}>
      <p className="muted">
        A cell is good unless it is mismatched, missing where that is not allowed, or repeated where values should be
        unique. Open a column to change what counts.
      </p>
      <Formula>
        {name} = 100 × Σ (weight × good cells ÷ {formatCount(profile.countRows)} rows) ÷ Σ weight ={' '}
        <Score score={profile.profileScore} verdict={verdict} />
      </Formula>
      <AbridgedTable
        className={classes.working}
        headings={[
          { label: 'Column', width: '34%' },
          { label: 'Good cells', figure: true },
          { label: <Term of="bad">Not good</Term>, figure: true },
          { label: <Term of="impact">Weight</Term>, width: 104, figure: true },
          { label: <Term of="columnScore">Score</Term>, width: 64, figure: true },
        ]}
        items={lowestFirst}
        first={6}
      >
        {([column, { name, countGood, businessImpact, score }]) => (
          <tr key={column}>
            <th scope="row">
              <button type="button" className={`truncate ${classes.column}`} onClick={() => showColumn(id, column)}>
                {name}
              </button>
            </th>
            <td className="figure">
              <CountLink count={countGood} filter={{ kind: 'good', column }} />
            </td>
            <td className="figure">
              <CountLink count={profile.countRows - countGood} filter={{ kind: 'bad', column }} />
            </td>
            <td className="figure">
              <span className="muted">{businessImpacts[businessImpact]}</span> {businessImpact}
            </td>
            <td className="figure">
              <Score score={score} verdict={verdict} />
            </td>
          </tr>
        )}
      </AbridgedTable>
    </Panel>
  );
}
