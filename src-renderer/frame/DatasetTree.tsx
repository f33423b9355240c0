import { ActionIcon } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import type { Dataset } from '@shared/datasets/dataset';
import type { Verdict } from '@shared/checks/verdict';
import { formatCount } from '@shared/wording';
import { ChevronDown, ChevronRight, CircleAlert, FileUp, Inbox, type LucideIcon } from 'lucide-react';
import { memo, useState } from 'react';
import { Score } from '../components/Score';
import { matches, SearchBox } from '../components/SearchBox';
import { VerdictIcon } from '../components/VerdictBadge';
import { datastoreIcons } from '../datastores/icons';
import { headlineScore } from '../checks/analyses';
import { useValue } from '../state/answers';
import { importedName, placeOfDatastore, useDatastores } from '../datastores/state';
import { useAttempts, type Attempt } from '../import/attempts';
import { Entry } from './Entry';
import classes from './frame.module.css';

const searchableFrom = 15;
const collator = new Intl.Collator('en', { numeric: true });

export function DatasetTree() {
  const datasets = useValue('datasets.list', {});
  const datastores = useDatastores();
  const attempts = useAttempts();
  const [search, setSearch] = useState('');
  const searchable = (datasets?.length ?? 0) >= searchableFrom;
  const wanted = searchable ? search.trim() : '';
  const found = (datasets ?? []).filter(({ name, tags }) => matches(wanted, name, ...tags));
  const branch = (id: number | null) => ({
    id,
    searching: wanted !== '',
    datasets: found.filter(({ datastoreId }) => datastoreId === id).sort((a, b) => collator.compare(a.name, b.name)),
  });
  return (
    <>
      {searchable && (
        <div className={classes.search}>
          <SearchBox label="Find a dataset or tag" text={search} onChange={setSearch} />
        </div>
      )}
      <div className={classes.datasets}>
        {datasets && <Branch {...branch(null)} name={importedName} icon={Inbox} attempts={attempts} />}
        {datastores.map(({ id, name, connection }) => (
          <Branch key={id} {...branch(id)} name={name} icon={datastoreIcons[connection.kind]} />
        ))}
      </div>
    </>
  );
}

interface Props {
  id: number | null;
  name: string;
  icon: LucideIcon;
  datasets: Dataset[];
  attempts?: Attempt[];
  searching: boolean;
}

function Branch({ id, name, icon: Icon, datasets, attempts = [], searching }: Props) {
  const [folded, setFolded] = useLocalStorage({
    key: `folded-${id}`,
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const open = !folded || searching || attempts.length > 0;
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <section>
      <div className={classes.datastore}>
        <Entry place={placeOfDatastore(id)} icon={<Icon size={15} />} label={name}>
          {datasets.length > 0 && <span>{formatCount(datasets.length)}</span>}
        </Entry>
        <ActionIcon size={24} aria-label={`Datasets of ${name}`} aria-expanded={open} onClick={() => setFolded(open)}>
          <Chevron />
        </ActionIcon>
      </div>
      {open && (
        <ul aria-label={name}>
          {attempts.map(({ id, request, failure }) => (
            <li key={id}>
              <Entry
                place={{ screen: 'import', id }}
                icon={failure ? <CircleAlert size={15} color="var(--mismatched)" /> : <FileUp size={15} />}
                label={request.fileName}
              >
                <span className="muted">{failure ? 'Failed' : 'Importing'}</span>
              </Entry>
            </li>
          ))}
          {datasets.map(({ id, name, version, verdict }) => (
            <DatasetEntry key={id} id={id} name={name} score={headlineScore(version)} {...verdict} />
          ))}
          {datasets.length + attempts.length === 0 && (
            <li className={classes.none}>
              {searching ? 'No match' : id === null ? 'No datasets yet' : 'Not profiled yet'}
            </li>
          )}
        </ul>
      )}
    </section>
  );
}

/** It takes plain values, so that a fresh list redraws only the entries that changed. */
const DatasetEntry = memo(function DatasetEntry({
  id,
  name,
  score,
  ...verdict
}: Verdict & { id: string; name: string; score: number | null }) {
  return (
    <li>
      <Entry place={{ screen: 'dataset', id }} icon={<VerdictIcon verdict={verdict} size={15} />} label={name}>
        <Score score={score} verdict={verdict} />
      </Entry>
    </li>
  );
});
