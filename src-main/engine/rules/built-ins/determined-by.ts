import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { invalid, judge } from '../logic';
import { parameter } from '../parameters';

export const determinedBy = builtIn({
  name: 'determinedBy',
  title: 'Is fixed by another column',
  description:
    'Rows that agree in the other column agree in this one. Those that differ from the commonest value fail; in a tie, all do.',
  group: 'rows',
  inputs: { value: null },
  parameters: { field_name: parameter.column('The column that fixes it') },
  sentence: (subject, { field_name }) => `${subject} is fixed by ${field_name}`,
  compile([column], { field_name }, plan) {
    const other = plan.column(field_name);
    const keys = [...other.identity, ...column.identity];
    const rows = plan.rows(sql`NOT ${column.missing} AND NOT ${other.missing}`);
    // With ties counted in, only a value that is commoner than all the others has one at or above it.
    const [outvoted] = plan.lookUp(
      keys,
      sql`SELECT ${keys}, true FROM ${rows} GROUP BY ${keys}
        QUALIFY count(*) OVER (PARTITION BY ${other.identity} ORDER BY count(*) DESC) > 1`,
    );
    const reason = `Other rows with this ${other.name} have another ${column.name}.`;
    return judge([column.as('STRING'), other.as('STRING')], invalid(outvoted!, 'DISAGREES', reason));
  },
});
