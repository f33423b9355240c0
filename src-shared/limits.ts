export const limits = {
  columns: 10_000,
  cellBytes: 16 * 2 ** 20,
  rowBytes: 64 * 2 ** 20,
  requestBytes: 64 * 2 ** 20,
  transactionBytes: 16 * 2 ** 20,
  /** In one rule test or transaction. */
  requestRecords: 100_000,
  /** In a body of JSON or of records: each text, number, list and object is one. */
  requestValues: 500_000,
  /** In one request to run rules. */
  requestChecks: 10_000,
  nesting: 64,
  recipeBytes: 4 * 2 ** 20,
  jsonRecipeBytes: 64 * 2 ** 20,
  sampleSeconds: 10,
  expressionLength: 20_000,
  /** Compressed input is refused once it has grown by more than `ratio` and past `bytes`. */
  expansion: { ratio: 1000, bytes: 2 ** 30 },
  uploadIdleMinutes: 30,
  pageRows: 5000,
} as const;
