/** The first catalog. Columns of JSON hold the shapes of src-shared. */
export const format1 = `CREATE TABLE saves (number INTEGER NOT NULL) STRICT;
  INSERT INTO saves VALUES (0);
  CREATE TABLE datastores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    record TEXT NOT NULL
  ) STRICT;
  CREATE TABLE schedules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    datastoreId INTEGER REFERENCES datastores ON DELETE CASCADE,
    record TEXT NOT NULL
  ) STRICT;
  CREATE TABLE plans (id INTEGER PRIMARY KEY, settings TEXT NOT NULL, tables TEXT NOT NULL) STRICT;
  CREATE TABLE operations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    planId INTEGER NOT NULL,
    datastoreId INTEGER REFERENCES datastores ON DELETE CASCADE,
    scheduleId INTEGER,
    scheduleName TEXT,
    triggeredBy TEXT NOT NULL,
    createdAt TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'running',
    message TEXT,
    progress REAL NOT NULL DEFAULT 0,
    endedAt TEXT,
    durationMs INTEGER NOT NULL DEFAULT 0,
    counts TEXT NOT NULL DEFAULT '[]',
    detailId TEXT
  ) STRICT;
  CREATE TABLE datasets (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    createdAt TEXT NOT NULL,
    source TEXT NOT NULL,
    versionId TEXT NOT NULL,
    datastoreId INTEGER REFERENCES datastores,
    tableName TEXT,
    tags TEXT NOT NULL DEFAULT '[]',
    incrementalColumn TEXT,
    UNIQUE (datastoreId, tableName)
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
    madeFrom TEXT,
    snapshotId TEXT,
    settings TEXT NOT NULL,
    columnSettings TEXT NOT NULL,
    profileId TEXT NOT NULL,
    countRows INTEGER NOT NULL,
    countVariables INTEGER NOT NULL,
    profileScore REAL,
    fingerprint TEXT,
    declaredTypes TEXT NOT NULL,
    portion TEXT NOT NULL,
    UNIQUE (datasetId, number)
  ) STRICT;
  CREATE TABLE jobs (
    sequence INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    job TEXT NOT NULL
  ) STRICT;
  CREATE INDEX jobsUnfinished ON jobs (status) WHERE status IN ('queued', 'running');
  CREATE INDEX jobsByDataset ON jobs (job ->> 'datasetId');
  CREATE INDEX jobsByAnalysis ON jobs (job ->> '$.result.analysisId');
  CREATE TABLE uploads (key TEXT PRIMARY KEY, firstPercent REAL) STRICT;
  CREATE TABLE rules (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, rule TEXT NOT NULL) STRICT;
  CREATE TABLE users (name TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
  CREATE TABLE apiKeys (id TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
  CREATE TABLE pipelines (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, pipeline TEXT NOT NULL) STRICT;
  CREATE TABLE disabledRules (name TEXT PRIMARY KEY) STRICT;
  CREATE TABLE checks (
    sequence INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    datasetId TEXT REFERENCES datasets ON DELETE CASCADE,
    record TEXT NOT NULL
  ) STRICT;
  CREATE INDEX checksByDataset ON checks (datasetId);
  CREATE TABLE analyses (
    sequence INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    datasetId TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    versionId TEXT NOT NULL,
    resultId TEXT NOT NULL,
    hasRows INTEGER NOT NULL,
    summary TEXT NOT NULL
  ) STRICT;
  CREATE INDEX analysesByVersion ON analyses (versionId);
  CREATE TABLE transactions (
    day TEXT NOT NULL,
    rule TEXT NOT NULL,
    requestedBy TEXT NOT NULL,
    countRequests INTEGER NOT NULL,
    countValid INTEGER NOT NULL,
    countCleansed INTEGER NOT NULL,
    countInvalid INTEGER NOT NULL,
    countMissing INTEGER NOT NULL,
    PRIMARY KEY (day, rule, requestedBy)
  ) STRICT;
  CREATE VIEW watchdog_dqstats_trans_dtl AS
    SELECT *, countValid + countCleansed + countInvalid + countMissing AS countRecords FROM transactions;
  CREATE TABLE derived (
    sequence INTEGER PRIMARY KEY,
    versionId TEXT NOT NULL REFERENCES versions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    resultId TEXT NOT NULL,
    otherVersionId TEXT REFERENCES versions ON DELETE CASCADE,
    UNIQUE (versionId, kind, key)
  ) STRICT;
  CREATE TABLE dismissals (
    datasetId TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    findingId TEXT NOT NULL,
    PRIMARY KEY (datasetId, findingId)
  ) STRICT;
  CREATE TABLE notifications (
    sequence INTEGER PRIMARY KEY,
    datasetId TEXT REFERENCES datasets ON DELETE CASCADE,
    notification TEXT NOT NULL
  ) STRICT;`;
