import { Checkbox } from '@mantine/core';
import { treatmentOf, type Treatment } from '@shared/relations/relations';
import { counted, formatCount, shorten } from '@shared/wording';
import { Columns3 } from 'lucide-react';
import { useMemo, useState } from 'react';
import { columnsMatching } from '../columns/search';
import { LinkButton } from '../components/LinkButton';
import { SearchBox } from '../components/SearchBox';
import { TypeIcon } from '../components/TypeIcon';
import { VirtualList } from '../components/VirtualList';
import { useDataset } from '../datasets/context';
import { ChoiceForm, ChoicePopover } from './ChoicePopover';
import classes from './relations.module.css';

interface Props {
  chosen: number[];
  treatments: Treatment[];
  most: number;
  onChoose: (columns: number[]) => void;
}

export function ColumnChooser(props: Props) {
  const { variables } = useDataset().profile;
  const names = props.chosen.map((column) => variables[column]!.name).join(', ');
  const summary = names && names.length <= 32 ? names : counted(props.chosen.length, 'column');
  return (
    <ChoicePopover icon={Columns3} name="Columns" summary={summary} width={340}>
      <ColumnForm {...props} />
    </ChoicePopover>
  );
}

const lineHeight = 28;

function ColumnForm({ chosen, treatments, most, onChoose }: Props) {
  const { variables } = useDataset().profile;
  const [ticked, setTicked] = useState(new Set(chosen));
  const [search, setSearch] = useState('');
  const found = useMemo(
    () =>
      columnsMatching(variables, search)
        .map((item) => ({ ...item, suits: treatments.includes(treatmentOf(item.variable)) }))
        .sort((a, b) => Number(b.suits) - Number(a.suits)),
    [variables, treatments, search],
  );
  const tick = (columns: number[], on: boolean) =>
    setTicked(on ? ticked.union(new Set(columns)) : ticked.difference(new Set(columns)));
  const suited = found.filter(({ suits }) => suits).map(({ column }) => column);
  const listed = found.map(({ column }) => column);
  const refusal = ticked.size < 2 ? 'Choose at least two' : ticked.size > most ? `Choose at most ${most}` : null;
  const apply = () => onChoose([...ticked].sort((a, b) => a - b));

  return (
    <ChoiceForm note={refusal ?? `${formatCount(ticked.size)} chosen`} disabled={refusal !== null} onApply={apply}>
      <div className={classes.line}>
        <SearchBox label="Find a column" text={search} onChange={setSearch} />
        <LinkButton onClick={() => tick(suited, true)}>All</LinkButton>
        <LinkButton onClick={() => tick(listed, false)}>None</LinkButton>
      </div>
      <div style={{ display: 'flex', height: Math.min(10.5, variables.length) * lineHeight }}>
        <VirtualList
          label="Columns"
          items={found}
          height={lineHeight}
          empty={<p className="muted">No column matches.</p>}
        >
          {({ column, variable: { name, type }, suits }) => (
            <label className={classes.line} style={{ height: lineHeight }} title={shorten(name, 200)}>
              <Checkbox
                aria-label={name}
                disabled={!suits && !ticked.has(column)}
                checked={ticked.has(column)}
                onChange={(event) => tick([column], event.currentTarget.checked)}
              />
              <TypeIcon type={type} />
              <span className={suits ? 'truncate' : 'truncate muted'}>{name}</span>
              {!suits && (
                <small className="muted">{treatments.includes('category') ? 'Too many values' : 'Not a number'}</small>
              )}
            </label>
          )}
        </VirtualList>
      </div>
    </ChoiceForm>
  );
}
