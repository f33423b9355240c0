/** The files that Assay offers to open. It never makes itself the default for one. */
export const associations = [
  { ext: 'csv', mimeType: 'text/csv' },
  { ext: 'tsv', mimeType: 'text/tab-separated-values' },
  { ext: 'xlsx', mimeType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' },
  { ext: 'json', mimeType: 'application/json' },
  { ext: 'jsonl', mimeType: 'application/x-ndjson', uncommon: true },
  { ext: 'ndjson', mimeType: 'application/x-ndjson', uncommon: true },
  { ext: 'parquet', mimeType: 'application/vnd.apache.parquet', uncommon: true },
];

export const mimeTypes = [...new Set(associations.map(({ mimeType }) => mimeType))];
