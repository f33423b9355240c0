// Writes resources/sample-orders.csv: invented orders of a small shop, with the faults that real exports have.
import { writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { seeded } from '../test/support/seeded.mjs';

const { random, below, pick, skewed, normal } = seeded(20);
const chance = (share) => random() < share;

const firstNames =
  'Maya Liam Sofia Noah Amara Ethan Zoë Mateo Priya Owen Chloé Kenji Nora Diego Hana Felix Ines Tariq Ruby José'.split(
    ' ',
  );
const lastNames =
  "Alder Brooks Castillo Dunn Ekwueme Fischer Gupta Hale Ito Jensen Kowalski Lindqvist Moreau Novak O'Hara Park Quinn Rossi Sato Núñez".split(
    ' ',
  );
const places = [
  ['Portland', 'OR', '97205', 503],
  ['Denver', 'CO', '80202', 303],
  ['Boston', 'MA', '02108', 617],
  ['Austin', 'TX', '78701', 512],
  ['Chicago', 'IL', '60601', 312],
  ['Seattle', 'WA', '98101', 206],
  ['Burlington', 'VT', '05401', 802],
  ['Atlanta', 'GA', '30303', 404],
];
const products = [
  ['Trail mug', 14.5],
  ['Wool socks', 18],
  ['Headlamp', 34.95],
  ['Water filter', 42],
  ['Day pack, 20 L', 68],
  ['Camp stove', 89.9],
  ['Rain shell', 149],
  ['Down quilt', 279],
];

function customer(index) {
  const [first, last, place] = [pick(firstNames), pick(lastNames), skewed(places)];
  const mailbox = `${first}.${last}${index}`
    .normalize('NFD')
    .replace(/[^\w.]/g, '')
    .toLowerCase();
  // The example domains and the numbers 555-0100 to 555-0199 belong to nobody.
  return {
    name: `${first} ${last}`,
    email: `${mailbox}@example.${pick(['com', 'org', 'net'])}`,
    line: `01${below(10)}${below(10)}`,
    place,
  };
}
const customers = Array.from({ length: 900 }, (_, index) => customer(index + 1));

function order(index) {
  const { name, email, line, place } = pick(customers);
  const [city, state, zip, area] = place;
  const [product, price] = skewed(products);
  const quantity = skewed([1, 2, 3, 4, 5, 6]);
  const day = Date.UTC(2025, 0, 1) + Math.floor(364 * (index / 2400) ** 0.8) * 86_400_000;
  const status = skewed(['delivered', 'delivered', 'shipped', 'open', 'returned']);
  const iso = (time) => new Date(time).toISOString().slice(0, 10);
  const billed = quantity * price;
  return {
    order_id: `A-${10001 + index}`,
    order_date: iso(day),
    ship_date: status === 'open' ? '' : iso(day + (1 + below(6)) * 86_400_000),
    customer: name,
    email,
    phone: chance(0.8)
      ? `(${area}) 555-${line}`
      : pick([`${area}-555-${line}`, `${area}555${line}`, `+1 ${area} 555 ${line}`]),
    city,
    state,
    zip,
    product,
    quantity,
    unit_price: price.toFixed(2),
    billed: billed.toFixed(2),
    paid: (status === 'open' ? 0 : billed).toFixed(2),
    weight_kg: (quantity * (0.1 + price / 120) * Math.exp(normal() / 5)).toFixed(2),
    status,
    gift: chance(0.12) ? 'yes' : 'no',
  };
}

const faults = [
  [0.04, (row) => (row.email = '')],
  [0.01, (row) => (row.email = pick([row.email.replace('@', ' at '), row.email.replace(/\.\w+$/, '')]))],
  [0.02, (row) => (row.email = row.email && ` ${row.email.toUpperCase()}`)],
  [0.07, (row) => (row.phone = pick(['', '', 'N/A']))],
  [0.006, (row) => (row.phone = row.phone.slice(0, 9))],
  [0.008, (row) => (row.city = row.city.slice(0, 3) + row.city.slice(4))],
  [0.01, (row) => (row.state = row.state.toLowerCase())],
  [0.06, (row) => (row.zip = row.zip.replace(/^0/, ''))],
  [0.004, (row) => (row.quantity = pick(['two', 'TBD', -1]))],
  [0.002, (row) => (row.billed = (row.billed * 10).toFixed(2))],
  [0.006, (row) => (row.paid = (Number(row.paid) + 20).toFixed(2))],
  [0.03, (row) => (row.weight_kg = pick(['NA', 'NA', `${row.weight_kg} kg`]))],
  [0.004, (row) => (row.ship_date = pick(['2025-02-30', 'pending', '2024-01-01']))],
  [0.008, (row) => (row.status = row.status[0].toUpperCase() + row.status.slice(1))],
];

const rows = Array.from({ length: 2400 }, (_, index) => order(index)).flatMap((row) => {
  for (const [share, spoil] of faults) if (chance(share)) spoil(row);
  return chance(0.007) ? [row, row] : [row];
});
writeFileSync(new URL('../resources/sample-orders.csv', import.meta.url), `${Papa.unparse(rows, { newline: '\n' })}\n`);
