import { fieldsOf, type Analysis } from '@shared/checks/analysis';
import { fileOptions, type ExportColumn, type FileOptions } from '@shared/export/export';
import type { Variable } from '@shared/columns/profile';
import type { Clustering } from '@shared/relations/relations';
import { counted } from '@shared/wording';
import { freeName } from '../rules/wording';
import { storeById } from '../state/store-by-id';

/** What the user has chosen. Columns go by `key`, which outlives a run and a version. */
export interface ExportDraft {
  order: string[];
  included: Record<string, boolean>;
  names: Record<string, string>;
  options: FileOptions;
  scope: 'all' | 'filtered';
}

const fresh: ExportDraft = { order: [], included: {}, names: {}, options: fileOptions.parse({}), scope: 'all' };

export const [useExportDraft, changeDraft, draftOf] = storeById(fresh);

const clustersKey = 'clusters';

export const includeClusters = (datasetId: string): void =>
  changeDraft(datasetId, { included: { ...draftOf(datasetId).included, [clustersKey]: true } });

export interface Choice {
  key: string;
  /** Its name, unless it is given another. */
  label: string;
  /** The check or the clustering that adds it. */
  origin?: string;
  source: ExportColumn;
  included: boolean;
}

/** Only the table's own columns start out included, so the file is the one that `assay clean` writes with the recipe. */
export function choicesOf(
  variables: Variable[],
  analysis: Analysis | undefined,
  clustering: Clustering | null | undefined,
  draft: ExportDraft,
): Choice[] {
  const choices = variables.map(({ name }, column): Choice => ({
    key: `column ${name}`,
    label: name,
    source: { column },
    included: true,
  }));
  const taken = new Set(variables.map(({ name }) => name.toLowerCase()));
  for (const [check, result] of (analysis?.checks ?? []).entries()) {
    for (const field of fieldsOf(result)) {
      const full = `${result.fileName.replace(/\.csv$/, '')}.${field}`;
      const label = field.startsWith('out_') && !taken.has(field.toLowerCase()) ? field : full;
      taken.add(label.toLowerCase());
      const key = `check ${result.checkId ?? check} ${field}`;
      choices.push({ key, label, origin: result.title, source: { check, field }, included: false });
    }
  }
  if (clustering && !clustering.stale) {
    const { clusters, variables: by, model } = clustering;
    const label = freeName('cluster', [...taken]);
    const origin = `${counted(clusters.length, 'cluster')} by ${by.join(', ')}`;
    choices.push({ key: clustersKey, label, origin, source: { clusters: model }, included: false });
  }
  const places = new Map(draft.order.map((key, place) => [key, place]));
  const placeOf = ({ key }: Choice) => places.get(key) ?? places.size;
  return choices
    .map((choice) => ({ ...choice, included: draft.included[choice.key] ?? choice.included }))
    .sort((a, b) => placeOf(a) - placeOf(b));
}

export const columnsOf = (choices: Choice[], { names }: ExportDraft): ExportColumn[] =>
  choices
    .filter(({ included }) => included)
    .map(({ key, label, source }) => ({ ...source, alias: names[key] || ('column' in source ? undefined : label) }));
