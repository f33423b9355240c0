/** Each line is the ways to write one unit. A lone `m` is left out, since it is also a million, a minute and a mile. */
const spellings = [
  'mg milligram',
  'g gr gram gramme gramm',
  'kg kilo kilogram kilogramme kilogramm',
  'oz ounce',
  'lb pound',
  'ml millilitre milliliter',
  'l ltr litre liter',
  'mm millimetre millimeter',
  'cm centimetre centimeter',
  'metre meter',
  'km kilometre kilometer',
  'in inch inches',
  'ft foot feet',
  'mi mile',
  'ms millisecond',
  's sec second',
  'min minute',
  'h hr hour',
  'day',
  'wk week',
  'mo month',
  'yr year',
  'pc piece',
  '% pct percent',
  '°c celsius',
  '°f fahrenheit',
].map((line) => line.split(' '));
const names = new Map(spellings.flatMap((ways) => ways.map((way) => [way, ways[0]!])));

/** One name for all the spellings of a well-known unit. */
export function unitNamed(word: string): string | undefined {
  const bare = word.toLowerCase().replace(/\.$/, '');
  return names.get(bare) ?? names.get(bare.replace(/s$/, ''));
}
