import { closeSync, openSync, writeFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { seeded } from '../support/seeded.mjs';

const syllables = 'al ber cor dan el fi gus har in jo kel lun mar nor ol pet ros sun tor vik'.split(' ');
const endings = ['', '', '', '', 'a', 'son', 'é', 'ström'];
const states = 'CA TX FL NY PA IL OH GA NC MI NJ VA WA AZ MA TN CO OR'.split(' ');
const statuses = ['delivered', 'shipped', 'paid', 'open', 'returned', 'cancelled'];
const notes = ['Leave at the neighbour’s', 'Ring twice, then wait', 'Mark it "fragile"', 'Call first; no bell'];
const [firstDay, day] = [Date.UTC(2019, 0, 1), 86_400_000];
const batchRows = 10_000;

const digits = (number, width) => String(number).padStart(width, '0');
const money = (cents) => (cents / 100).toFixed(2);

/** Gives a function that makes the order with a number. Customers and products recur, as they do in a shop. */
function orderMaker(rows) {
  const { random, below, pick, skewed, normal } = seeded(1);
  const many = (length, make) => Array.from({ length }, (_, index) => make(index));
  const word = (length) =>
    many(length, () => pick(syllables))
      .join('')
      .replace(/^./, (letter) => letter.toUpperCase()) + pick(endings);
  const places = many(2000, () => ({ city: word(3), state: skewed(states), zip: digits(below(100_000), 5) }));
  const products = many(500, () => ({ product: word(3), cents: 99 + Math.round(2500 * Math.exp(normal())) }));
  const customers = many(Math.ceil(rows / 4), (index) => {
    const [first, last] = [word(2), word(3)];
    return {
      customer_id: `K${digits(index + 1, 7)}`,
      first_name: first,
      last_name: last,
      email: random() < 0.03 ? '' : `${first}.${last}${below(100)}@example.org`.toLowerCase().replace(/[éö]/g, ''),
      phone: random() < 0.08 ? '' : `(${201 + below(780)}) 555-${digits(below(10_000), 4)}`,
      ...skewed(places),
      age: 18 + below(70),
    };
  });

  return (number) => {
    const { product, cents } = skewed(products);
    const quantity = 1 + Math.floor(15 * random() ** 3);
    const placed = firstDay + below(2500) * day;
    return {
      order_id: number,
      ...pick(customers),
      product,
      status: skewed(statuses),
      quantity,
      unit_price: money(cents),
      billed: money(cents * quantity),
      paid: money(random() < 0.9 ? cents * quantity : below(cents * quantity)),
      order_date: new Date(placed).toISOString().slice(0, 10),
      updated_at: new Date(placed + below(14 * day)).toISOString().slice(0, 19),
      is_gift: random() < 0.07,
      note: random() < 0.1 ? pick(notes) : '',
    };
  };
}

/** Writes a table of 20 columns, the same on every run. `brokenRow`, counted from 1, opens a quote and never closes it. */
export function writeOrders(path, { rows, delimiter = ',', encoding = 'UTF-8', brokenRow }) {
  const makeOrder = orderMaker(rows);
  const needsQuotes = new RegExp(`["${delimiter}]`);
  const written = (cell) => (needsQuotes.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const file = openSync(path, 'w');
  let lines = [];
  for (let number = 1; number <= rows; number++) {
    const order = makeOrder(number);
    if (number === 1) lines.push(Object.keys(order).join(delimiter));
    const cells = Object.values(order).map(String).map(written);
    if (number === brokenRow) cells[2] = `"${cells[2]}`;
    lines.push(cells.join(delimiter));
    if (number % batchRows === 0 || number === rows) {
      writeFileSync(file, iconv.encode(`${lines.join('\n')}\n`, encoding));
      lines = [];
    }
  }
  closeSync(file);
}
