import { counted, formatCount } from '@shared/wording';
import type { Assay } from '../procedures/assay';
import { layOut, print, printJson, tell } from './terminal';

interface Request {
  datasetId: string;
  names: string[];
  columns?: number[];
  json?: boolean;
  limit: number;
}

async function pages<Item>(
  count: number,
  size: number,
  get: (page: { offset: number; limit: number }) => Promise<Item[]>,
) {
  const items: Item[] = [];
  while (items.length < count)
    items.push(...(await get({ offset: items.length, limit: Math.min(size, count - items.length) })));
  return items;
}

export async function printFuzzyDuplicates(assay: Assay, { datasetId, names, columns, json, limit }: Request) {
  await assay.runJob('matching.find', { datasetId, columns });
  const found = (await assay.call('matching.get', { datasetId }))!;
  const { id: matchingId, countGroups, countRows, countSurplus } = found;
  const compared = found.columns.map(({ column }) => names[column]!);
  const count = Math.min(countGroups, limit);

  if (json) {
    const groups = await pages(count, 5000, (page) => assay.call('matching.rows', { datasetId, matchingId, ...page }));
    const weights = found.columns.map(({ column, levels }) => ({
      column: names[column],
      ...Object.fromEntries(levels.map(({ agreement, weight }) => [agreement, weight])),
    }));
    return printJson({ columns: compared, weights, countGroups, countRows, countSurplus, groups });
  }

  if (countGroups === 0) return print('No row looks like a duplicate of another.\n');
  const groups = await pages(count, 200, (page) => assay.call('matching.groups', { datasetId, matchingId, ...page }));
  await print(
    `${counted(countGroups, 'group')}, ${counted(countRows, 'row')} involved, ${formatCount(countSurplus)} surplus\n\n`,
  );
  const lines = groups.flatMap(({ rows, survivor }, place) =>
    rows.map(({ row, probability, cells }) => [
      formatCount(place + 1),
      String(row),
      `${Math.floor(probability * 100)}%`,
      row === survivor ? 'keep' : '',
      ...found.columns.map(({ column }) => cells[column]!),
    ]),
  );
  await print(layOut([['Group', 'Row', 'Match', '', ...compared], ...lines], [0, 1, 2]));
  if (count < countGroups) tell(`${counted(countGroups - count, 'more group')}. Use --limit or --json to see them.`);
}
