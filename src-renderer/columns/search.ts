import type { Variable } from '@shared/columns/profile';
import { matches } from '../components/SearchBox';

/** The columns whose names match a search, as the items of a `VirtualList`. */
export const columnsMatching = (variables: Variable[], search: string) =>
  variables
    .map((variable, column) => ({ variable, column, key: String(column), label: variable.name }))
    .filter(({ label }) => matches(search, label));
