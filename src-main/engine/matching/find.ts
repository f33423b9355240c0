import { AssayError } from '@shared/errors';
import { agreements, matchingLimits, type MatchedColumn, type Matching } from '@shared/matching/matching';
import { formatCount } from '@shared/wording';
import { sum } from '@shared/sum';
import { inParallel } from '../in-parallel';
import type { ProfiledTable } from '../rows/filters';
import type { Tools } from '../statistics/correlate';
import { threads } from '../workers/pool';
import { sharedIntegers } from '../workers/shared';
import { planBlocking } from './blocking';
import { chooseColumns } from './columns';
import type { Groups } from './group';
import type { Model } from './model';
import { readRecords } from './read';
import { different, levelCount, same, swapped } from './similarity';

export interface Found {
  summary: Omit<Matching, 'id' | 'createdAt'>;
  groups: Groups;
}

const rowsPerTask = 100_000;

const described = ({ chance, duplicates }: Model, columns: number[]): MatchedColumn[] =>
  columns.map((column, field) => ({
    column,
    levels: agreements.map((agreement, level) => {
      if (level === swapped && chance.partners[field]!.length === 0)
        return { agreement, weight: 0, amongDuplicates: 0 };
      const amongDuplicates = duplicates.shares[field * levelCount + level]!;
      const shares = chance.shares[field]!;
      const byChance = Math.max(shares[level]!, level === different ? 0 : shares[same]!);
      return { agreement, weight: Math.log2(amongDuplicates / (byChance || 1)), amongDuplicates };
    }),
    dependsOn: chance.dependences[field]!.map(({ on }) => columns[on]!).sort((a, b) => a - b),
  }));

async function search(tools: Tools, table: ProfiledTable, columns: number[], equalIsEnough: boolean) {
  const { run, stage } = tools;
  const records = await readRecords(tools, table, columns);

  const plan = planBlocking(records);
  const keys = [...plan.keys.keys()];
  const size = records.count * keys.length;
  const blocking = { ...plan, orders: sharedIntegers(size), places: sharedIntegers(size) };
  await inParallel(keys, threads, (key) => run('sortByKey', records, blocking, key), stage('Sorting', 0.45));

  stage('Learning what duplicates look like', 0.55);
  const model = await run('learn', records, blocking);

  const starts = Array.from({ length: Math.ceil(records.count / rowsPerTask) }, (_, task) => task * rowsPerTask);
  const tasks = keys.flatMap((key) =>
    starts.map((start) => ({ key, start, end: Math.min(start + rowsPerTask, records.count), equalIsEnough })),
  );
  const link = (task: (typeof tasks)[number]) => run('linkPairs', records, blocking, model, task);
  const parts = await inParallel(tasks, threads, link, stage('Comparing', 0.95));

  stage('Grouping', 1);
  const links = parts.map((part) => part.links);
  return {
    groups: await run('groupLinks', records, model, links),
    columns: described(model, columns),
    blocking: { keys: plan.keys.map((key) => key.map((field) => columns[field]!)), neighbours: plan.neighbours },
    countPairsCompared: sum(parts, (part) => part.countCompared),
  };
}

const nothing: Awaited<ReturnType<typeof search>> = {
  groups: { starts: [0], rows: [], probabilities: [], weakest: [] },
  columns: [],
  blocking: { keys: [], neighbours: 0 },
  countPairsCompared: 0,
};

export async function findMatches(tools: Tools, table: ProfiledTable, chosen?: number[]): Promise<Found> {
  const { columns, leftOut } = chosen ? { columns: chosen, leftOut: [] } : chooseColumns(table);
  if (table.rowCount * columns.length > matchingLimits.cells)
    throw new AssayError(
      'limit_exceeded',
      `Fuzzy matching compares at most ${formatCount(matchingLimits.cells)} cells. Choose fewer columns.`,
    );
  const { groups, ...learnt } =
    table.rowCount < 2 || columns.length === 0 ? nothing : await search(tools, table, columns, !!chosen);
  const [countGroups, countRows] = [groups.weakest.length, groups.rows.length];
  const counts = { countGroups, countRows, countSurplus: countRows - countGroups };
  return { summary: { chosen: !!chosen, leftOut, ...learnt, ...counts }, groups };
}
