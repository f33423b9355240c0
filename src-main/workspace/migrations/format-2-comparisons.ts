import type { Part } from './part';

type Comparison = { rows: { key: string[]; chosen: boolean } };

/** Format 1 had the user's key only in each comparison that used it. The latest becomes its dataset's key. */
export const format2Comparisons: Part[] = [
  'CREATE TABLE comparisonKeys (datasetId TEXT PRIMARY KEY REFERENCES datasets ON DELETE CASCADE, names TEXT NOT NULL) STRICT',
  async ({ all, run, results }) => {
    const latest = all<{ datasetId: string; resultId: string }>(`
      SELECT datasetId, resultId, max(sequence) AS last FROM derived JOIN versions ON versions.id = versionId
      WHERE kind LIKE 'comparison with %' GROUP BY versionId, kind ORDER BY last`);
    for (const { datasetId, resultId } of latest) {
      // A comparison that cannot be read is made again when it is next wanted, and must not stop the upgrade.
      const [read] = await Promise.allSettled([results.get<Comparison>(resultId)]);
      if (read.status === 'fulfilled' && read.value.rows.chosen)
        run('REPLACE INTO comparisonKeys VALUES (?, ?)', datasetId, JSON.stringify(read.value.rows.key));
    }
  },
];
