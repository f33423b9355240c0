import type { Part } from './part';

/** Datasets have steps, and versions record the step that made them. */
export const format2Steps: Part[] = [
  `CREATE TABLE steps (
    id TEXT PRIMARY KEY,
    datasetId TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    place INTEGER NOT NULL,
    record TEXT NOT NULL
  ) STRICT;
  ALTER TABLE versions ADD COLUMN step TEXT NOT NULL DEFAULT 'null';
  ALTER TABLE datasets ADD COLUMN misfit TEXT NOT NULL DEFAULT 'null';
  ALTER TABLE datasets ADD COLUMN importedFiles TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE datasets ADD COLUMN unreadSince TEXT;
  UPDATE datasets SET
    importedFiles = coalesce(source -> 'files', '[]'),
    unreadSince = source ->> 'unreadSince',
    source = json_remove(source, '$.files', '$.unreadSince');`,
];
