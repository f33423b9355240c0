export const limits = {
  columns: 10_000,
  cellBytes: 16 * 2 ** 20,
  rowBytes: 64 * 2 ** 20,
  requestBytes: 64 * 2 ** 20,
  transactionBytes: 16 * 2 ** 20,
  nesting: 64,
  recipeBytes: 4 * 2 ** 20,
  sampleSeconds: 10,
  expressionLength: 20_000,
  /** Compressed input is refused once it has grown by more than `ratio` and past `bytes`. */
  expansion: { ratio: 1000, bytes: 2 ** 30 },
  uploadIdleMinutes: 30,
  pageRows: 5000,
} as const;
