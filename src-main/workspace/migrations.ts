/**
 * The catalog's format, one step for each version. A released step is never edited: a change is a new step.
 * Columns of JSON hold the shapes of src-shared.
 */
export const migrations = [
  `CREATE TABLE datasets (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    createdAt TEXT NOT NULL,
    source TEXT NOT NULL,
    versionId TEXT NOT NULL
  ) STRICT;
  CREATE TABLE versions (
    id TEXT PRIMARY KEY,
    datasetId TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    number INTEGER NOT NULL,
    createdAt TEXT NOT NULL,
    label TEXT NOT NULL,
    fileId TEXT NOT NULL,
    fileName TEXT NOT NULL,
    fileBytes INTEGER NOT NULL,
    settings TEXT NOT NULL,
    columnSettings TEXT NOT NULL,
    profileId TEXT NOT NULL,
    countRows INTEGER NOT NULL,
    countVariables INTEGER NOT NULL,
    profileScore REAL,
    UNIQUE (datasetId, number)
  ) STRICT;
  CREATE TABLE jobs (
    sequence INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    job TEXT NOT NULL
  ) STRICT;`,
];
