import { Button } from '@mantine/core';
import { counted, formatCount } from '@shared/wording';
import { Search } from 'lucide-react';
import { useCallback, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { EmptyNotice } from '../components/Notice';
import { SearchBox } from '../components/SearchBox';
import { VirtualList } from '../components/VirtualList';
import { useDataset } from '../datasets/context';
import { changeView, useView, viewOf } from '../state/views';
import { ColumnHeadings, ColumnRow } from './ColumnRow';
import classes from './columns.module.css';
import { columnsMatching } from './search';

export function ColumnsTab() {
  const { id, profile } = useDataset();
  const { variables } = profile;
  const { openColumns } = useView(id);
  const [search, setSearch] = useState('');
  const tab = useRef<HTMLDivElement>(null);

  const listed = useMemo(() => columnsMatching(variables, search), [variables, search]);

  const toggle = useCallback(
    (column: number) => {
      const open = viewOf(id).openColumns;
      const openColumns = open.includes(column) ? open.filter((other) => other !== column) : [...open, column];
      flushSync(() => changeView(id, { openColumns }));
      tab.current?.querySelector(`[data-column="${column}"]`)?.scrollIntoView({ block: 'nearest' });
    },
    [id],
  );

  return (
    <div ref={tab} className={classes.tab}>
      <div className="toolbar">
        <SearchBox label="Find a column" text={search} onChange={setSearch} />
        <span className="muted" role="status">
          {listed.length < variables.length && `${formatCount(listed.length)} of `}
          {counted(variables.length, 'column')}
        </span>
        {openColumns.length > 0 && (
          <Button ml="auto" onClick={() => changeView(id, { openColumns: [] })}>
            Close all
          </Button>
        )}
      </div>
      <ColumnHeadings />
      <VirtualList
        label="Columns"
        items={listed}
        height={39}
        startAt={openColumns.at(-1)}
        empty={<EmptyNotice icon={Search} title="No column has that in its name" />}
      >
        {({ variable, column }) => (
          <div data-column={column}>
            <ColumnRow variable={variable} column={column} open={openColumns.includes(column)} onToggle={toggle} />
          </div>
        )}
      </VirtualList>
    </div>
  );
}
