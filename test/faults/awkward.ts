/** Any element that markup in the fixture gave rise to would match this. */
export const injected = '[data-injected]';

export const markup = '<img data-injected src=x onerror=alert(1)>';

export const awkwardTexts = [
  markup,
  '</text></svg></title></style></script><b data-injected>',
  `"' data-injected="&amp; ]]>`,
  '=HYPERLINK(A1)',
  '@SUM(1+1)',
  '__proto__',
  'constructor',
  `'); DROP TABLE t1; --$1 $& {a|b} {c}`,
  'bell\u0007 \u001b[31m _x0041_ \uffff',
  'two\nlines\\',
];

export const awkwardName = process.platform === 'win32' ? "=1 & '__proto__'" : `=1 ${markup} "&amp;' $& [*]`;

/** Every text is a header and a cell. Columns of numbers and of categories take turns, so that each chart has both. */
export const awkwardRows = [
  awkwardTexts,
  ...Array.from({ length: 60 }, (_, row) =>
    awkwardTexts.map((_, column) =>
      column % 2 ? awkwardTexts[(row + column) % 10] : String(((row * (column + 7)) % 61) + 0.5),
    ),
  ),
];

export const awkwardCsv = awkwardRows
  .map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()}\n`)
  .join('');
