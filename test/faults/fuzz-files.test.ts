import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { asCsv, scratch } from '../support/assay';
import { fuzzing, oddTexts, underCaps } from './fuzz';
import { orders } from './host';

const files = scratch();

test('a mangled file of any format is read or refused', { timeout: fuzzing(60).timeout }, async () => {
  const { numRuns, pick, below, mangled, packed } = fuzzing(60);
  const { call, finish, load, read, path, attempt, expectNoFaults } = await underCaps(files);
  const text = orders(12);
  const { id: datasetId } = await load(text);
  const exported = async (format) => {
    const target = path();
    await finish(call('exports.table', { datasetId, path: target, options: { format } }));
    return readFileSync(target);
  };
  const samples = [
    ...[',', ';', '\t', ' '].map((delimiter) => ['csv', `Title\r\n\r\n${text.replaceAll(',', delimiter)}Total`]),
    [
      'csv',
      asCsv([
        ['a', 'b "c"'],
        ['1,5', 'x\ny'],
        ['', '2'],
      ]),
    ],
    ['csv', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['json', JSON.stringify({ data: [{ a: 1, b: { c: [1, 'é'] } }, { a: null }] })],
    ['jsonl', '{"a":1,"b":"\\u00e9"}\n{"a":[2]}\n'],
    ['xlsx', await exported('xlsx')],
    ['parquet', await exported('parquet')],
  ];
  const pieces = [...'",;\t\r\n\0\\\' []{}:#', '""', '\r\n', '\ufeff', 'sep=;\n', '{"a":', '\\ud800', '😀'];
  const settings = [
    { headerRows: 0 },
    { headerRows: 5 },
    { skipLines: 3 },
    { quote: '' },
    { escape: 'backslash' },
    { delimiter: ' ', skipSpaces: true },
    { encoding: 'UTF-16BE' },
    { encoding: 'hex' },
    { encoding: '__proto__' },
    { sheet: '' },
  ];
  for (let run = 0; run < numRuns; run++) {
    const [extension, sample] = pick(samples);
    const bytes = packed(mangled(sample, pieces));
    const options = { name: `fuzz.${extension}`, settings: below(3) ? {} : pick(settings) };
    const input = [run, options, bytes.toString('latin1')];
    const file = { path: files.write(bytes, options.name) };
    await attempt(input, () => call('imports.preview', { file, settings: options.settings }));
    await attempt(input, () => read(bytes, options));
  }
  await expectNoFaults();
});

test('columns of odd values go through every feature, as any type', { timeout: fuzzing(300).timeout }, async () => {
  const { numRuns, pick, below, times } = fuzzing(5);
  const { call, finish, load, page, path, attempt, expectNoFaults } = await underCaps(files);
  const cells = oddTexts.filter((text) => !text.includes('\0'));
  for (let run = 0; run < numRuns; run++) {
    // Neighbours in the list are of one kind, so that a column may take their type.
    const kinds = times(4, () => ((from) => cells.slice(from, from + 1 + below(4)))(below(34)));
    const rows = times(1 + below(60), () => kinds.map((kind) => pick(below(25) ? kind : cells)));
    await attempt([run, kinds], async () => {
      const dataset = await load(asCsv([[...'abcd'], ...rows]), { settings: { headerRows: 1, keepFooter: true } });
      const datasetId = dataset.id;
      const type = pick(['integer', 'decimal', 'date', 'datetime', 'time', 'boolean']);
      const jobs = {
        'columns.configure': { columns: [{ name: 'a', settings: { type } }] },
        'inference.run': { level: 5, asDraft: false },
        'analyses.run': {},
        'problems.find': {},
        'relations.correlate': {},
        'relations.cluster': { columns: [below(2), 2 + below(2)], clusters: 2 },
        'matching.find': {},
        'reports.save': { path: path() },
        'exports.table': { path: path(), options: { format: pick(['xlsx', 'parquet']) } },
      };
      for (const [name, input] of Object.entries(jobs))
        await attempt([run, name, type, kinds], () => finish(call(name, { datasetId, ...input })));
      for (const column of [0, 1, 2, 3]) {
        const filter = pick([
          { kind: 'equals', value: pick(oddTexts) },
          { kind: 'range', min: pick(oddTexts) },
          { kind: 'contains', text: pick(oddTexts) },
          { kind: 'bin', index: below(30) },
        ]);
        await attempt([run, filter, kinds[column]], () => page(dataset, { filters: [{ ...filter, column }] }));
        await attempt([run, 'pair', kinds], () =>
          call('relations.pair', { datasetId, x: column, y: (column + 1) % 4 }),
        );
      }
      await call('datasets.delete', { datasetId });
    });
  }
  await expectNoFaults();
});
