import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';

const { read } = useAssay();

const table = (words) => `id;word\n${words.map((word, row) => `${row};${word}\n`).join('')}`;
const noteOf = ({ report }) => report.notes.find(({ choices }) => choices);

describe('a file that does not say what its encoding is', () => {
  test.each([
    ['windows-1251', ['Тверь', 'Сочи']],
    ['windows-1250', ['Toruń', 'Płock']],
    ['macintosh', ['Genève', 'Zürich']],
    ['IBM850', ['Düren', 'Gießen']],
    ['windows-1253', ['Βόλος', 'Πάτρα']],
    ['Shift_JIS', ['大阪', '札幌']],
    ['GB18030', ['广州', '深圳']],
  ])('in %s has a choice whose sample is right, and which reads it', async (encoding, words) => {
    const bytes = iconv.encode(table(words), encoding);
    const guessed = await read(bytes);
    const { message, choices } = noteOf(guessed);
    expect(choices[0].encoding).toBe(guessed.report.encoding);
    expect(message).toContain(choices[0].sample);
    const right = choices.find(({ sample }) => sample === words.join(', '));
    const chosen = await read(bytes, { settings: { encoding: right.encoding } });
    expect([chosen.rows.map(([, word]) => word), chosen.notes]).toEqual([words, {}]);
  });

  test('is read as Western European when it has only signs beyond ASCII', async () => {
    const { rows } = await read(iconv.encode(table(['£5', '£12']), 'windows-1252'));
    expect(rows[0][1]).toBe('£5');
  });

  test('is noted in JSON too', async () => {
    const result = await read(iconv.encode('[{"town":"Sète"}]', 'windows-1252'), { name: 'towns.json' });
    expect(noteOf(result).choices[0].sample).toBe('Sète');
  });
});

test.each(['utf8', 'utf16le', 'utf16be', 'utf32le'])('a file marked as %s needs no note', async (encoding) => {
  const { rows, notes } = await read(iconv.encode(table(['Sète', 'Bern']), encoding, { addBOM: true }));
  expect([rows[0][1], notes]).toEqual(['Sète', {}]);
});

test.each([
  ['beside them', ''],
  ['long before them', '0;plain\n'.repeat(20_000)],
])('one stray byte does not change how UTF-8 lines are read, %s', async (_, gap) => {
  const stray = Buffer.from(`id;word\n1;Gie\xdfen\n${gap}`, 'latin1');
  const { profile, notes } = await read(Buffer.concat([stray, Buffer.from('2;Zürich\n'.repeat(20))]));
  expect([profile.variables[1].topValues, notes]).toEqual([
    expect.arrayContaining([{ value: 'Zürich', count: 20 }]),
    { bad_bytes: [2] },
  ]);
});

test('a file with as many stray bytes as UTF-8 characters is asked about', async () => {
  const { choices } = noteOf(
    await read(Buffer.concat([Buffer.from('id;word\n1;Zürich\n'), Buffer.from('2;Gie\xdfen\n', 'latin1')])),
  );
  expect(choices).toContainEqual({ encoding: 'UTF-8', sample: expect.stringContaining('Zürich') });
});

test('a UTF-8 file that is read in another encoding says so', async () => {
  const { kind, choices } = noteOf(await read(table(['Тверь']), { settings: { encoding: 'windows-1251' } }));
  expect([kind, choices.at(-1)]).toEqual(['wrong_encoding', { encoding: 'UTF-8', sample: 'Тверь' }]);
});
