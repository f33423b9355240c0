import { groupsOption } from '@shared/charts/groups';
import { formatPosition } from '@shared/charts/text';
import type { PairDetail } from '@shared/relations/relations';
import { useCallback } from 'react';
import type { Definition } from '../charts/Chart';
import { SavableChart } from '../charts/SavableChart';
import { CellText } from '../components/CellText';
import { CountLink } from '../components/RowsLink';
import { Table } from '../components/Table';
import { useDataset } from '../datasets/context';
import { showRows } from '../state/views';
import classes from './relations.module.css';

/** A number within each category, as boxes and as figures. */
export function Groups({ pair, title }: { pair: PairDetail & { kind: 'groups' }; title: string }) {
  const { id } = useDataset();
  const { category, value, groups, filters } = pair;
  const option = useCallback<Definition>((palette, size) => groupsOption(pair, palette, size), [pair]);
  return (
    <>
      <SavableChart
        label="Box plot"
        fileName={title}
        option={option}
        onPick={(_series, index) => showRows(id, [...filters, groups[index]!.filter])}
      />
      <div className={`${classes.scroller} ${classes.groups}`} tabIndex={0}>
        <Table
          label="Categories"
          headings={[
            { label: <CellText text={category.name} /> },
            { label: 'Rows', figure: true },
            { label: 'Mean', figure: true },
            { label: 'Median', figure: true },
          ]}
        >
          {groups.map(({ label, count, filter, mean, median }, index) => (
            <tr key={index}>
              <th scope="row">
                <CellText text={label} />
              </th>
              <td className="figure">
                <CountLink count={count} filter={[...filters, filter]} />
              </td>
              <td className="figure">{formatPosition(mean, value.type)}</td>
              <td className="figure">{formatPosition(median, value.type)}</td>
            </tr>
          ))}
        </Table>
      </div>
    </>
  );
}
