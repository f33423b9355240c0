export const startAnalysis = (..._: unknown[]) => Promise.resolve(_);
