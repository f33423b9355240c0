import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { operating } from '../support/operating';
import { countUnreadLines } from '../../src-shared/import/import';

const { folder, run, datasetOf, cellsOf } = operating(useAssay());
const stacked = async (files) => datasetOf(await run((await folder(files, ['part_*'])).id));

test('a long line in one file keeps its extra cells, and does not set the files apart', async () => {
  const dataset = await stacked({
    'part_1.csv': 'a,b\n1,2\n3,4\n',
    'part_2.csv': 'b,a\n6,5\n8,7,x,y\n10,9\n',
    'part_3.csv': 'a,b\n11,12\n13,14,z\n15,16\n',
  });
  expect((await cellsOf(dataset)).map((cells) => cells.join())).toEqual([
    '1,2,,',
    '3,4,,',
    '5,6,,',
    '7,8,x,y',
    '9,10,,',
    '11,12,,',
    '13,14,z,',
    '15,16,,',
  ]);
  expect(dataset.profile.import.countOverflowColumns).toBe(2);
});

test('a file that is cut to its header is named', async () => {
  const { profile } = await stacked({ 'part_1.csv': 'a,b\n1,2\n', 'part_2.csv': 'a,b\n' });
  expect(profile.import.notes).toMatchObject([{ kind: 'no_rows', message: expect.stringContaining('part_2.csv') }]);
});

test('stored types are added up by column, unless a file has none', async () => {
  const typed = { 'part_1.json': '[{"a": 1, "b": "x"}]', 'part_2.json': '[{"b": "y", "a": "2"}]' };
  expect((await stacked(typed)).profile.import.storedTypes).toEqual([
    { numbers: 1, texts: 1 },
    { numbers: 0, texts: 2 },
  ]);
  expect((await stacked({ ...typed, 'part_3.csv': 'a,b\n3,z\n' })).profile.import.storedTypes).toBeUndefined();
});

test('unread lines are counted in every file, however many have notes', async () => {
  const files = Array.from({ length: 105 }, (_, index) => [`part_${index}.jsonl`, '{"a": 1}\n{"a":\n']);
  expect(countUnreadLines((await stacked(Object.fromEntries(files))).profile.import)).toBe(105);
});
