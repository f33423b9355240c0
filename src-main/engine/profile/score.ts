import type { ColumnMeasures, ColumnSettings, Variable } from '@shared/columns/profile';

export function scoreColumn(name: string, measures: ColumnMeasures, settings: ColumnSettings): Variable {
  const { businessImpact = 5, allowNull = false, shouldBeUnique = false } = settings;
  const rows = measures.overflow ? 0 : measures.countValid + measures.countMismatched + measures.countMissing;
  const countGood =
    (shouldBeUnique ? measures.countValidUnique : measures.countValid) + (allowNull ? measures.countMissing : 0);
  const scored = {
    businessImpact,
    allowNull,
    shouldBeUnique,
    countGood,
    score: rows > 0 ? (100 * countGood) / rows : null,
  };
  return { name, ...measures, ...scored };
}

export function profileScore(all: Variable[], rows: number): number | null {
  const variables = all.filter(({ overflow }) => !overflow);
  const weighted = (cells: (variable: Variable) => number) =>
    variables.reduce((sum, variable) => sum + variable.businessImpact * cells(variable), 0);
  return rows > 0 && variables.length > 0
    ? (100 * weighted((variable) => variable.countGood)) / weighted(() => rows)
    : null;
}
