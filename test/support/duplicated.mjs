import { seeded } from './seeded.mjs';

const syllables = 'al ber cor dan el fi gus har in jo kel lun mar nor ol pet ros sun tor vik wy za quo bri'.split(' ');

/** For each kind of table, a function that makes a new thing's cells by column. */
function makers({ below, pick, skewed }, count) {
  const many = (length, make) => Array.from({ length }, make);
  const word = (length) => many(length, () => pick(syllables)).join('');
  const digits = (length) => many(length, () => below(10)).join('');
  const [firsts, lasts, streets] = [many(300, () => word(2)), many(3000, () => word(3)), many(900, () => word(3))];
  const states = many(12, () => word(1).toUpperCase());
  const cities = many(20 + Math.ceil(count / 100), () => ({ city: word(3), state: skewed(states) }));
  const places = many(cities.length * 3, () => ({ ...skewed(cities), zip: `0${digits(4)}` }));
  const name = () => ({ first: skewed(firsts), last: skewed(lasts) });
  const born = () => new Date(Date.UTC(1940, 0, 1 + below(22_000))).toISOString().slice(0, 10);
  const street = () => `${1 + below(300)} ${skewed(streets)} ${pick(['Road', 'Street', 'Lane'])}`;
  return {
    people: () => ({ ...name(), born: born(), sex: pick(['F', 'M']), street: street(), ...pick(places) }),
    contacts() {
      const { first, last } = name();
      const email = `${first}.${last}${below(99)}@example.com`;
      return { name: `${first} ${last}`, email, phone: `(${digits(3)}) ${digits(7)}`, city: skewed(cities).city };
    },
    firms: () => ({
      firm: `${skewed(lasts)} ${word(2)} ${pick(['Ltd', 'Inc', 'Group'])}`,
      street: street(),
      ...pick(places),
      trade: skewed(firsts.slice(0, 15)),
      staff: 1 + below(400),
    }),
  };
}

/**
 * A shuffled table of `count` things with a counter in front. A `share` of them have up to three more rows, in which
 * `noise` of the cells are mistyped, empty or another thing's. `entities` says which thing each row is.
 */
export function duplicated(kind, { count, share = 0.2, noise = 0.15, seed = 1 }) {
  const chance = seeded(seed);
  const { random, below, pick } = chance;
  const make = makers(chance, count)[kind];
  const spoilt = (text, column) => {
    const at = below(text.length);
    const letter = /\d/.test(text[at]) ? below(10) : pick('aeinorst');
    return pick([
      () => text.slice(0, at) + letter + text.slice(at + 1),
      () => text.slice(0, at) + text.slice(at + 1),
      () => text.slice(0, at) + text.slice(at + 1, at + 2) + text[at] + text.slice(at + 2),
      () => '',
      () => String(Object.values(make())[column]),
    ])();
  };
  const rows = [];
  for (let entity = 0; entity < count; entity++) {
    const cells = Object.values(make()).map(String);
    rows.push({ entity, cells, place: random() });
    for (let copies = random() < share ? 1 + below(3) : 0; copies > 0; copies--) {
      const copy = cells.map((text, column) => (random() < noise ? spoilt(text, column) : text));
      rows.push({ entity, cells: copy, place: random() });
    }
  }
  rows.sort((a, b) => a.place - b.place);
  const lines = [['id', ...Object.keys(make())], ...rows.map(({ cells }, row) => [row + 1, ...cells])];
  return { csv: `${lines.join('\n')}\n`, entities: rows.map(({ entity }) => entity) };
}

/** F1 over pairs of rows. `groups` are lists of row numbers. */
export function pairwiseF1(groups, entities) {
  const pairsAlike = (items) => {
    const seen = new Map();
    return items.reduce((pairs, item) => pairs + seen.set(item, (seen.get(item) ?? -1) + 1).get(item), 0);
  };
  const hits = groups.reduce((sum, rows) => sum + pairsAlike(rows.map((row) => entities[row - 1])), 0);
  const claimed = groups.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  return (2 * hits) / (claimed + pairsAlike(entities));
}
