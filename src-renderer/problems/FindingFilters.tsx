import { problemKinds, type Finding } from '@shared/problems/problems';
import { formatCount, shorten } from '@shared/wording';
import { Select } from '../components/Select';
import { useDataset } from '../datasets/context';
import { changeReview, useReview } from './state';

/** The values that some findings have, each with how many have it. The chosen one stays, though none is left. */
function optionsOf(all: string, choices: [value: string, label: string][], values: string[], chosen: string) {
  const groups = Map.groupBy(values, (value) => value);
  const offered = choices
    .filter(([value]) => groups.has(value) || value === chosen)
    .map(([value, label]) => ({
      value,
      label: `${shorten(label, 40)} (${formatCount(groups.get(value)?.length ?? 0)})`,
    }));
  return [{ value: '', label: all }, ...offered];
}

export function FindingFilters({ findings }: { findings: Finding[] }) {
  const { id, profile } = useDataset();
  const { kind, column } = useReview(id);
  const kinds = findings.filter((other) => !column || other.column === column).map((other) => other.kind);
  const columns = findings.filter((other) => !kind || other.kind === kind).map((other) => other.column);
  const names = profile.variables.map(({ name }): [string, string] => [name, name]);
  const open = { place: 0 };
  return (
    <>
      <Select
        aria-label="Kind"
        w={134}
        ml="auto"
        data={optionsOf('All kinds', Object.entries(problemKinds), kinds, kind)}
        value={kind}
        onChange={(kind) => changeReview(id, { kind, open })}
      />
      <Select
        aria-label="Column"
        w={134}
        data={optionsOf('All columns', names, columns, column)}
        value={column}
        onChange={(column) => changeReview(id, { column, open })}
      />
    </>
  );
}
