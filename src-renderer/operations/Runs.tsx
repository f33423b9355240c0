import { Pagination } from '@mantine/core';
import { counted } from '@shared/wording';
import { History, Search } from 'lucide-react';
import { useState } from 'react';
import { LinkButton } from '../components/LinkButton';
import { AnswerNotice, EmptyNotice } from '../components/Notice';
import { Panel } from '../components/Panel';
import { ignoreRepeatedClick } from '../components/repeated-click';
import { useAnswer } from '../state/answers';
import { override } from '../state/overrides';
import { formatDay } from '../wording/times';
import { Calendar } from './Calendar';
import classes from './operations.module.css';
import { orders, RunFilters, type RunFilter, type Order } from './RunFilters';
import { RunHeadings, RunRow } from './RunRow';

const pageLength = 50;

interface Props {
  /** Left out, the runs of every datastore are listed. */
  datastoreId?: number | null;
  /** A run to search for. */
  searchedId?: number;
  /** A run to open. */
  opened?: number;
}

export function Runs({ datastoreId, searchedId, opened = searchedId }: Props) {
  const [chosen, setChosen] = useState<RunFilter>(searchedId ? { search: `#${searchedId}` } : {});
  const [order, setOrder] = useState<Order>('Newest first');
  const [page, setPage] = useState(1);
  const [open, setOpen] = useState(opened);
  const filter = { datastoreId, ...chosen, utcOffset: -new Date().getTimezoneOffset() };

  const days = useAnswer('operations.days', { filter: { ...filter, day: undefined } });
  const listed = useAnswer('operations.list', {
    filter,
    ...orders[order],
    offset: (page - 1) * pageLength,
    limit: pageLength,
  });

  function narrow(change: RunFilter) {
    setChosen(override(chosen, change));
    setPage(1);
  }

  if (!listed.value || days.failure) return <AnswerNotice of="runs" answer={listed.value ? days : listed} />;
  const { items, total } = listed.value;
  const pages = Math.max(1, Math.ceil(total / pageLength));
  if (page > pages && !listed.stale) setPage(pages);
  const narrowed = Object.keys(chosen).length > 0;
  if (total === 0 && !narrowed && !listed.stale)
    return (
      <EmptyNotice
        icon={History}
        title="No runs yet"
        message="Profile or scan a datastore, and each run is kept here with its results."
      />
    );

  const emptyTitle =
    searchedId && chosen.search === `#${searchedId}` && Object.keys(chosen).length === 1
      ? `Run ${searchedId} was deleted`
      : 'No run matches';
  const clear = narrowed && <LinkButton onClick={() => setChosen({})}>Clear filters</LinkButton>;
  return (
    <div className={classes.stack}>
      <Calendar counts={days.value ?? []} chosen={chosen.day} onChoose={(day) => narrow({ day })} />
      <RunFilters
        filter={filter}
        fixed={datastoreId !== undefined}
        order={order}
        onFilter={narrow}
        onOrder={setOrder}
      />
      <Panel title={counted(total, 'run') + (chosen.day ? ` on ${formatDay(chosen.day)}` : '')} action={clear}>
        <div className={classes.runs}>
          {total === 0 ? <EmptyNotice icon={Search} title={emptyTitle} /> : <RunHeadings />}
          <ul aria-label="Runs" onClickCapture={ignoreRepeatedClick}>
            {items.map((item) => (
              <RunRow key={item.id} operation={item} open={open === item.id} onOpen={setOpen} />
            ))}
          </ul>
        </div>
        {pages > 1 && (
          <Pagination size="sm" mt={12} total={pages} value={page} withControls={false} onChange={setPage} />
        )}
      </Panel>
    </div>
  );
}
