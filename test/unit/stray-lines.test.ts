import { describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';

const { read } = useAssay();

describe('a line with too many cells', () => {
  test.each([
    ['in a plain file', 'id,name\n1,Ann\n2,Lee, Bo,x\n3,Cy\n4,Di\n', 2],
    ['where every line ends in a delimiter', 'id,name,\n1,Ann,\n2,Lee, Bo,\n3,Cy,\n4,Di,\n', 1],
    ['in a file with no header', '1,5\n2,6,7\n3,8\n4,9\n', 1],
    ['beside a nameless column that other rows fill', 'id,name,\n1,Ann,a\n2,Lee, Bo,b\n3,Cy,c\n4,Di,\n', 1],
  ])('has its extra cells in overflow columns %s', async (_, text, count) => {
    const { report, notes } = await read(text);
    expect([report.countOverflowColumns, notes.long_row.length]).toEqual([count, 1]);
  });

  test('is named as one when its last cell is blank', async () => {
    const { report, notes, columns } = await read('id,name,town,memo\n1,Ann,Oslo,new\n2,Lee, Bo,Graz,\n3,Cy,Bern,\n');
    expect([notes, columns.length, report.countOverflowColumns]).toEqual([{ long_row: [3] }, 4, undefined]);
    expect(report.notes[0].message).toMatch(/too many cells; values may be in the wrong columns/);
  });
});
