import type { ColumnSettings } from '@shared/columns/profile';
import type { Recipe } from '@shared/recipes/recipe';
import { indexOfName } from '@shared/columns/names';

/** A recipe's column settings, under the names that a table spells them with. Those of absent columns are left out. */
export const columnSettingsIn = ({ columns }: Recipe, names: string[]): { name: string; settings: ColumnSettings }[] =>
  columns.flatMap(({ name: given, ...settings }) => {
    const name = names[indexOfName(names, given)];
    return name === undefined ? [] : [{ name, settings }];
  });
