import { ActionIcon, Popover } from '@mantine/core';
import type { Variable } from '@shared/columns/profile';
import type { RowFilter, RowQuery } from '@shared/rows/rows';
import { ArrowDown, ArrowUp, ListFilter } from 'lucide-react';
import { memo, useState } from 'react';
import { Distribution } from '../components/Distribution';
import { QualityBar } from '../components/QualityBar';
import { TypeIcon } from '../components/TypeIcon';
import { columnOf } from '../state/views';
import { FilterForm } from './FilterForm';
import { withFilter, withNextSort } from './query';
import classes from './rows.module.css';

export const headerHeight = 68;

interface Props {
  variable: Variable;
  column: number;
  query: RowQuery;
  onChange: (query: RowQuery) => void;
}

export const ColumnHeader = memo(function ColumnHeader({ variable, column, query, onChange }: Props) {
  const [open, setOpen] = useState(false);
  const { name, type } = variable;
  const filtered = query.filters.some((filter) => columnOf(filter) === column);
  const Arrow = query.sort?.descending ? ArrowDown : ArrowUp;
  const add = (filter: RowFilter) => {
    setOpen(false);
    onChange(withFilter(query, filter));
  };

  return (
    <div className={classes.header} data-filtered={filtered || undefined}>
      <div className={classes.title}>
        <button
          type="button"
          className={classes.sort}
          title={`Sort by ${name}`}
          aria-label={`Sort by ${name}`}
          onClick={() => onChange(withNextSort(query, column))}
        >
          <TypeIcon type={type} />
          <span className="truncate">{name}</span>
          {query.sort?.column === column && <Arrow size={13} color="var(--accent)" />}
        </button>
        <Popover opened={open} onChange={setOpen} position="bottom-end" width={260} trapFocus returnFocus>
          <Popover.Target>
            <ActionIcon
              size={20}
              variant={filtered ? 'filled' : 'subtle'}
              color={filtered ? 'cobalt' : 'gray'}
              aria-label={`Filter ${name}`}
              onClick={() => setOpen(!open)}
            >
              <ListFilter size={13} />
            </ActionIcon>
          </Popover.Target>
          <Popover.Dropdown p={12}>
            <FilterForm variable={variable} column={column} onAdd={add} />
          </Popover.Dropdown>
        </Popover>
      </div>
      <Distribution variable={variable} column={column} onPick={add} />
      <QualityBar variable={variable} column={column} onPick={add} />
    </div>
  );
});
