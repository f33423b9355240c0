import { Button, CloseButton, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import type { Analysis } from '@shared/checks/analysis';
import type { RowQuery } from '@shared/rows/rows';
import { counted, formatCount } from '@shared/wording';
import { ListFilter } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { DropdownMenu } from '../components/Menus';
import { SearchBox } from '../components/SearchBox';
import { useDataset } from '../datasets/context';
import { showDuplicates } from '../state/views';
import { describeFilter } from './filter-wording';
import { formatMoment } from '../wording/times';
import { isSearch, searchOf, withFilter, withoutFilter, withSearch } from './query';
import classes from './rows.module.css';

const rowFilters = ['anyMissing', 'anyMismatched', 'duplicateRows', 'duplicateGroups'] as const;

interface Props {
  query: RowQuery;
  analysis: Analysis | undefined;
  /** `null` while it is being counted. */
  total: number | null;
  onChange: (query: RowQuery) => void;
  onGoTo: (position: number) => void;
}

export function RowsToolbar({ query, analysis, total, onChange, onGoTo }: Props) {
  const { id, profile, version } = useDataset();
  const { variables, countRows } = profile;
  const { filters, sort } = query;
  // What has been typed but not yet searched for.
  const [typed, setTyped] = useState<string | null>(null);
  const search = useDebouncedCallback((text: string) => {
    setTyped(null);
    if (text !== searchOf(query)) onChange(withSearch(query, text));
  }, 300);
  const all = counted(countRows, 'row');

  return (
    <div className={classes.toolbar}>
      <SearchBox
        label="Search all columns"
        text={typed ?? searchOf(query)}
        onChange={(text) => {
          setTyped(text);
          search(text);
        }}
      />
      <DropdownMenu
        position="bottom-start"
        items={[
          ...[...(analysis ? ['failing' as const] : []), ...rowFilters].map((kind) => ({
            label: describeFilter({ kind }, variables),
            onClick: () => onChange(withFilter(query, { kind })),
          })),
          'divider',
          { label: 'Find and remove duplicates…', onClick: () => showDuplicates(id) },
        ]}
      >
        <Button flex="none" leftSection={<ListFilter />}>
          Filter
        </Button>
      </DropdownMenu>
      <div className={classes.chips} role="group" aria-label="Filters">
        {filters
          .filter((filter) => !isSearch(filter))
          .map((filter) => (
            <Chip
              key={JSON.stringify(filter)}
              text={describeFilter(filter, variables, analysis)}
              onRemove={() => onChange(withoutFilter(query, filter))}
            />
          ))}
        {sort && (
          <Chip
            text={`Sorted by ${variables[sort.column]?.name}, ${sort.descending ? 'descending' : 'ascending'}`}
            onRemove={() => onChange({ filters })}
          />
        )}
        {analysis && analysis.id !== version.analysis?.id && (
          <Badge tone="fair">From the earlier run of {formatMoment(analysis.createdAt)}</Badge>
        )}
        {filters.length > 0 && <LinkButton onClick={() => onChange({ filters: [], sort })}>Clear filters</LinkButton>}
      </div>
      <span className={classes.total} role="status" aria-label="Rows shown">
        {filters.length === 0 ? all : `${total === null ? '…' : formatCount(total)} of ${all}`}
      </span>
      <GoTo label={filters.length > 0 || sort ? 'Go to position' : 'Go to row'} disabled={!total} onGoTo={onGoTo} />
    </div>
  );
}

function Chip({ text, onRemove }: { text: string; onRemove: () => void }) {
  return (
    <span className={classes.chip}>
      <span className="truncate" title={text}>
        {text}
      </span>
      <CloseButton size="xs" variant="transparent" aria-label={`Remove: ${text}`} onClick={onRemove} />
    </span>
  );
}

function GoTo(props: { label: string; disabled: boolean; onGoTo: (position: number) => void }) {
  const { label, disabled, onGoTo } = props;
  const [digits, setDigits] = useState('');
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (digits) onGoTo(Number(digits) - 1);
        setDigits('');
      }}
    >
      <TextInput
        w={116}
        inputMode="numeric"
        aria-label={label}
        placeholder={label}
        disabled={disabled}
        value={digits}
        onChange={(event) => setDigits(event.currentTarget.value.replace(/\D/g, ''))}
      />
    </form>
  );
}
