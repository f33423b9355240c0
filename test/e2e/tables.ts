/**
 * Twenty rows. `amount` is 10 × `id`, except that row 4 has a word and rows 7 and 9 have nothing.
 * `city` is missing in row 2. Row 20 repeats row 19.
 */
export const orders = [
  'id,city,amount',
  ...Array.from({ length: 20 }, (_, index) => {
    const id = Math.min(index + 1, 19);
    const city = id === 2 ? '' : id % 3 === 0 ? 'Oslo' : 'Lima';
    const amount = id === 4 ? 'forty' : id === 7 || id === 9 ? '' : id * 10;
    return `${id},${city},${amount}`;
  }),
];

/** One column, `n`, in which each row holds its own number. */
export const counting = (rows: number): string[] => ['n', ...Array.from({ length: rows }, (_, i) => String(i + 1))];
