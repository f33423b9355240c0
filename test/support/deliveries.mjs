import { seeded } from './seeded.mjs';

const towns = { Hamburg: 'North', Bremen: 'North', Stuttgart: 'South', Augsburg: 'South' };

/**
 * A month of parcels as a German CSV, with something for every kind of step to mend: typos, a region that contradicts
 * its town, untidy addresses, decimal commas, day-first dates, repeated rows and near repeats. Most weights have three
 * decimals, so a decimal point would misread them a thousand times too large.
 */
export function parcels(month) {
  const { below, pick } = seeded(month);
  const word = (length) => Array.from({ length }, () => pick([...'bdfgklmnprst']) + pick([...'aeiou'])).join('');
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const rows = Array.from({ length: 160 }, (_, row) => {
    const town = Object.keys(towns)[row % 4];
    const [first, last] = [word(3), word(4)];
    return {
      id: month * 1000 + row,
      name: `${capital(first)} ${capital(last)}`,
      email: row % 7 ? `${first}.${last}@example.com` : ` ${first}.${last}@Example.COM`,
      town,
      region: towns[town],
      kilos: row % 4 ? `${1 + below(9)},${100 + below(900)}` : `${1 + below(9)},${1 + below(9)}`,
      sent: `${String(1 + (row % 28)).padStart(2, '0')}.${String(month).padStart(2, '0')}.2024`,
      carrier: ['Express', 'Standard', 'Freight'][row % 3],
    };
  });
  const at = (row) => rows[row + 12 * (month % 4)];
  at(8).town = 'Hambrug';
  at(14).town = 'Stutgart';
  at(21).region = 'South';
  at(30).carrier = 'Expres';
  at(34).carrier = 'standard';
  rows.push(at(40), at(41), { ...at(50), id: month * 1000 + 900, name: at(50).name.slice(0, -1) });
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(';')}\n`).join('');
}
