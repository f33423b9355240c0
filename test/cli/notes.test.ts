import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { scratch } from '../support/assay';
import { assay } from '../support/cli';

const file = scratch().write(iconv.encode('id;town\n1;Тверь\n2;Тула\n', 'windows-1251'));

test.each(['read', 'problems', 'duplicates', 'suggest'])('%s says once that the encoding is a guess', (command) => {
  const { status, stderr } = assay([command, file]);
  expect([status, stderr.match(/--encoding windows-1251 +Тверь/g)?.length]).toEqual([0, 1]);
  expect(assay([command, file, '--encoding', 'windows-1251']).stderr).toBe('');
});
