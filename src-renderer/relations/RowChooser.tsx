import { NumberInput } from '@mantine/core';
import type { RowChoice } from '@shared/relations/relations';
import { counted } from '@shared/wording';
import { Rows3 } from 'lucide-react';
import { useState } from 'react';
import { Segments } from '../components/Segments';
import { useDataset } from '../datasets/context';
import { ChoiceForm, ChoicePopover } from './ChoicePopover';

interface Props {
  rows: RowChoice;
  onChoose: (rows: RowChoice) => void;
}

const labels = { all: 'All', head: 'First', tail: 'Last' };

export const allRows: RowChoice = { sampling: 'head' };

export function RowChooser({ rows, onChoose }: Props) {
  const summary = rows.count === undefined ? 'All rows' : `${labels[rows.sampling]} ${counted(rows.count, 'row')}`;
  return (
    <ChoicePopover icon={Rows3} name="Rows" summary={summary} width={240}>
      <RowForm rows={rows} onChoose={onChoose} />
    </ChoicePopover>
  );
}

function RowForm({ rows, onChoose }: Props) {
  const { countRows } = useDataset().profile;
  const [part, setPart] = useState<keyof typeof labels>(rows.count === undefined ? 'all' : rows.sampling);
  const [count, setCount] = useState<number | string>(rows.count ?? Math.min(1000, countRows));
  const apply = () =>
    onChoose(part === 'all' ? allRows : { sampling: part, count: Math.min(Number(count), countRows) });
  return (
    <ChoiceForm note={`of ${counted(countRows, 'row')}`} disabled={part !== 'all' && Number(count) < 1} onApply={apply}>
      <Segments label="Which rows" options={labels} value={part} onChange={setPart} />
      <NumberInput
        aria-label="Number of rows"
        disabled={part === 'all'}
        allowDecimal={false}
        allowNegative={false}
        thousandSeparator=","
        hideControls
        value={part === 'all' ? countRows : count}
        onChange={(typed) => part !== 'all' && setCount(typed)}
      />
    </ChoiceForm>
  );
}
