import type { Part } from './part';

export const format2Comparisons: Part[] = [
  'CREATE TABLE comparisonKeys (datasetId TEXT PRIMARY KEY REFERENCES datasets ON DELETE CASCADE, names TEXT NOT NULL) STRICT',
];
