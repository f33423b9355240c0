import { ActionIcon, Button } from '@mantine/core';
import type { Dataset } from '@shared/datasets/dataset';
import { formatCoverage, type DatastoreTable } from '@shared/datastores/datastore';
import { isAlarming, outdated } from '@shared/checks/verdict';
import { counted, formatCount } from '@shared/wording';
import { Pencil, RefreshCw, Search, Table2 } from 'lucide-react';
import { useState } from 'react';
import { FailureCallout } from '../components/Banner';
import { FieldRow } from '../components/FormDialog';
import { Badge } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { EmptyNotice, LoadingNotice } from '../components/Notice';
import { Panel } from '../components/Panel';
import { Score } from '../components/Score';
import { matches, SearchBox } from '../components/SearchBox';
import { AbridgedTable } from '../components/Table';
import { VerdictBadge } from '../components/VerdictBadge';
import { headlineScore } from '../checks/analyses';
import { useAnswer } from '../state/answers';
import { go } from '../state/navigation';
import { tableKinds } from '../operations/wording';
import { formatMoment } from '../wording/times';
import { useDatasetsOf } from './datasets';
import classes from './datastores.module.css';
import { Tags } from './Origin';
import { TagsDialog } from './TagsDialog';

/** A table of the datastore, the dataset that was read from it, or both. */
interface Line {
  name: string;
  table?: DatastoreTable;
  dataset?: Dataset;
}

export function TableList({ datastoreId }: { datastoreId: number | null }) {
  const [search, setSearch] = useState('');
  const [edited, setEdited] = useState<Dataset>();
  const datasets = useDatasetsOf(datastoreId);
  const imported = datastoreId === null;
  const { value: tables, failure, stale, retry } = useAnswer('datastores.tables', imported ? null : { datastoreId });
  if (stale && datasets.length === 0) return <LoadingNotice label="Listing the datasets" />;

  const byName = new Map<string, Line>(tables?.map((table) => [table.name, { name: table.name, table }]));
  for (const dataset of datasets) {
    const key = dataset.tableName ?? dataset.id;
    byName.set(key, { ...byName.get(key), name: dataset.tableName ?? dataset.name, dataset });
  }
  const wanted = search.trim();
  const lines = [...byName.values()].filter(({ name, dataset }) => matches(search, name, ...(dataset?.tags ?? [])));
  const tools = (
    <FieldRow>
      <SearchBox label="Find by name or tag" text={search} onChange={setSearch} />
      {!imported && (
        <Button leftSection={<RefreshCw />} onClick={retry}>
          Refresh
        </Button>
      )}
    </FieldRow>
  );
  return (
    <Panel title={counted(lines.length, 'dataset')} action={tools}>
      <FailureCallout message={failure?.message} />
      {lines.length === 0 ? (
        !failure && (
          <EmptyNotice
            icon={wanted ? Search : Table2}
            title={wanted ? 'No dataset matches' : 'There is nothing here to read'}
          />
        )
      ) : (
        <AbridgedTable
          label="Datasets"
          className={classes.tables}
          headings={[
            'Name',
            { label: 'Verdict', width: 120 },
            !imported && { label: 'Kind', width: 116 },
            { label: 'Tags', width: '12%', className: classes.middling },
            !imported && { label: 'Incremental', width: '12%', className: classes.wide },
            { label: 'Rows', width: 116, figure: true },
            { label: 'Score', width: 60, figure: true },
            { label: 'Last changed', width: 144, figure: true, className: classes.wide },
            { width: 34 },
          ]}
          items={lines}
          first={100}
        >
          {({ name, table, dataset }) => (
            <tr key={dataset?.id ?? name}>
              <td className="truncate" title={name}>
                {dataset ? (
                  <LinkButton onClick={() => go({ screen: 'dataset', id: dataset.id })}>{name}</LinkButton>
                ) : (
                  name
                )}
              </td>
              <td className={classes.verdict}>
                {dataset && (
                  <VerdictBadge
                    verdict={
                      tables && !table && !isAlarming(dataset.verdict)
                        ? outdated(dataset.verdict, 'It is no longer in the datastore.')
                        : dataset.verdict
                    }
                  />
                )}
              </td>
              {!imported && <td className="muted truncate">{table ? kindOf(table) : tables && 'No longer there'}</td>}
              {dataset ? (
                <DatasetCells dataset={dataset} onEdit={setEdited} />
              ) : (
                <td colSpan={6} className="muted">
                  Not profiled yet
                </td>
              )}
            </tr>
          )}
        </AbridgedTable>
      )}
      {edited && <TagsDialog dataset={edited} onClose={() => setEdited(undefined)} />}
    </Panel>
  );
}

const kindOf = ({ kind, countFiles }: DatastoreTable) =>
  tableKinds[kind] + (countFiles === undefined ? '' : `, ${counted(countFiles, 'file')}`);

function DatasetCells({ dataset, onEdit }: { dataset: Dataset; onEdit: (dataset: Dataset) => void }) {
  const { name, tags, version } = dataset;
  return (
    <>
      <td className={`truncate ${classes.middling}`} title={tags.join(', ')}>
        <Tags tags={tags} />
      </td>
      {dataset.datastoreId !== null && <td className={`truncate ${classes.wide}`}>{dataset.incrementalColumn}</td>}
      <td className="figure">
        {version.portion && (
          <Badge tone="fair" title={`Only ${version.portion.description}`}>
            {formatCoverage(version.portion)}
          </Badge>
        )}
        {formatCount(version.countRows)}
      </td>
      <td className="figure">
        <Score score={headlineScore(version)} verdict={dataset.verdict} />
      </td>
      <td className={`muted figure ${classes.wide}`}>{formatMoment(version.createdAt)}</td>
      <td>
        <ActionIcon
          size={24}
          display="block"
          aria-label={`Edit ${name}`}
          title="Tags and incremental column"
          onClick={() => onEdit(dataset)}
        >
          <Pencil size={13} />
        </ActionIcon>
      </td>
    </>
  );
}
