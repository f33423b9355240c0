import { Button } from '@mantine/core';
import { counted, shorten } from '@shared/wording';
import { Columns3, Download } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useFreshResults } from '../checks/useFreshResults';
import { EmptyNotice, FailureNotice, LoadingNotice } from '../components/Notice';
import { Segments } from '../components/Segments';
import { Select } from '../components/Select';
import { useDataset } from '../datasets/context';
import { PreviewTable } from '../import/PreviewTable';
import { useRowQuery } from '../rows/useRowQuery';
import { useAnalysis } from '../checks/analyses';
import { useAnswer } from '../state/answers';
import { describeFilter } from '../rows/filter-wording';
import { ColumnPicker } from './ColumnPicker';
import { changeDraft, choicesOf, columnsOf, useExportDraft } from './draft';
import classes from './export.module.css';
import { OptionFields } from './OptionFields';
import { OtherFiles } from './OtherFiles';
import { formats, saveTable } from './saving';

const previewLabels = { table: 'Table', text: 'File text' };

export function ExportTab() {
  const dataset = useDataset();
  const { id, profile, version } = dataset;
  const draft = useExportDraft(id);
  const { options } = draft;
  const [previewAs, setPreviewAs] = useState('table');

  const shown = useRowQuery().query;
  const narrowed = shown.filters.length > 0 || shown.sort !== undefined;
  const scope = narrowed ? draft.scope : 'all';
  const query = scope === 'filtered' ? shown : { analysisId: version.analysis?.id, filters: [] };
  const analysis = useAnalysis(query.analysisId);
  const latest = useAnalysis(version.analysis?.id);

  const relations = useAnswer('relations.get', { datasetId: dataset.id });
  const clustering = relations.stale ? undefined : relations.value?.clustering;
  const choices = useMemo(
    () => choicesOf(profile.variables, analysis, clustering, draft),
    [profile.variables, analysis, clustering, draft],
  );
  const columns = columnsOf(choices, draft);
  const table = { datasetId: id, query, columns, options };
  const ready = columns.length > 0 && (analysis || !query.analysisId);
  const { value: preview, failure, stale } = useAnswer('exports.preview', ready ? table : null);
  const refreshing = useFreshResults();
  if (refreshing) return <LoadingNotice label="Running the checks, which have changed" />;

  const all = `${profile.countRows === 1 ? 'the' : 'all'} ${counted(profile.countRows, 'row')}`;
  const filtered = preview && !stale ? counted(preview.total, 'filtered row') : 'the filtered rows';
  const conditions = query.filters.map((filter) => describeFilter(filter, profile.variables, analysis));
  const sort = scope === 'filtered' && shown.sort;
  const order = sort ? `Sorted by ${profile.variables[sort.column]?.name}` : 'In the source’s order';

  return (
    <div className={classes.tab}>
      <div className={classes.main}>
        <div className={classes.options}>
          <OptionFields options={options} onChange={(changed) => changeDraft(id, { options: changed })} />
        </div>
        <div className={classes.preview}>
          {columns.length === 0 ? (
            <EmptyNotice icon={Columns3} title="Choose at least one column" />
          ) : failure ? (
            <FailureNotice title="It cannot be exported this way" message={failure.message} />
          ) : !preview ? (
            <LoadingNotice label="Making the preview" />
          ) : previewAs === 'text' && preview.text !== null ? (
            <pre className={`code ${classes.text}`} tabIndex={0} aria-label="First lines of the file">
              {shorten(preview.text, 50_000)}
            </pre>
          ) : (
            <PreviewTable preview={{ ...preview, notes: [] }} stale={stale} />
          )}
        </div>
        <div className={classes.submit}>
          {options.format === 'csv' && (
            <Segments label="Preview as" options={previewLabels} value={previewAs} onChange={setPreviewAs} />
          )}
          <p className="muted truncate" title={conditions.join('\n')}>
            {[...conditions, order].join(' · ')}
          </p>
          <Select
            aria-label="Rows to export"
            value={scope}
            data={[
              { value: 'all', label: 'All rows' },
              { value: 'filtered', label: 'As in the Rows tab', disabled: !narrowed },
            ]}
            onChange={(scope) => changeDraft(id, { scope })}
          />
          <Button
            variant="filled"
            leftSection={<Download />}
            disabled={!ready || Boolean(failure)}
            onClick={() => saveTable(dataset, table)}
          >
            Export {conditions.length > 0 ? filtered : all} as {formats[options.format].name}…
          </Button>
        </div>
        <OtherFiles analysis={latest} options={options} />
      </div>
      {/* Last for the Tab key, which would otherwise stop thrice at each column on its way to the buttons. */}
      <ColumnPicker datasetId={id} choices={choices} />
    </div>
  );
}
