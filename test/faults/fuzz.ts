import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { driving, resources, runs } from '../support/assay';
import { seeded } from '../support/seeded.mjs';
import { host } from './host';

const deadlineMs = 30_000;
const mostBytes = 2 * 2 ** 30;

export const oddTexts = [
  ...['', ' ', '0', '-1', '1.5', '1,5', '1e308', '-1e308', '1e999', '5e-324', 'NaN', '-Infinity', '9'.repeat(40)],
  ...['9223372036854775807', '-9223372036854775808', '$1,000.00', '(5)', '12%', '1 000', '0x1F', '١٢٣', 'true', 'N/A'],
  ...['2024-02-30', '0000-00-00', '0001-01-01', '9999-12-31', '31/12/99', '24:00:00', '2024-01-01T00:00:00+99:00'],
  ...['9999-12-31 23:59:59.999999999', '2024-01-01T00:00:00Z', '1 Jan 2024', '12:30', 'id', 'amount', 'email', 'table'],
  ...[
    '\0',
    'a\0b',
    '\ud800',
    '\ufeff',
    '\u202e',
    '😀',
    'İ',
    '\r\n',
    '\t',
    "'",
    '"',
    '\\',
    '%',
    '(',
    '[a-',
    '(a+)+$',
    '*',
  ],
  ...['__proto__', 'constructor', 'toString', '$1', '--', ';', '..', 'x'.repeat(5000)],
];
const oddNumbers = [0, -1, 1, 2, 3, 0.5, 100, 2 ** 31, 2 ** 53 - 1, 1e308, -1e308];

export function fuzzing(count) {
  const { seed, numRuns } = runs(count);
  const dice = seeded(seed);
  const { below, pick } = dice;
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));
  const value = (depth = 2) =>
    pick([
      ...times(3, () => () => pick(oddTexts)),
      () => pick(oddNumbers),
      () => pick([null, true, false]),
      () => (depth ? times(below(4), () => value(depth - 1)) : []),
      () => Object.fromEntries(depth ? times(below(3), () => [pick(oddTexts), value(depth - 1)]) : []),
    ])();

  /** Cuts, repeats, overwrites and inserts pieces. */
  function mangled(given, pieces) {
    let bytes = Buffer.from(given);
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const from = below(bytes.length + 1);
      const to = from + below(8);
      const [inserted, rest] = pick([
        () => [Buffer.from(pick(pieces)), from],
        () => [Buffer.from(pick(pieces).repeat(2 ** below(12))), from],
        () => [Buffer.from([below(256)]), from + 1],
        () => [Buffer.alloc(0), below(4) ? to : Infinity],
      ])();
      bytes = Buffer.concat([bytes.subarray(0, from), inserted, bytes.subarray(rest)]);
    }
    return bytes;
  }
  const packed = (bytes) => (below(8) ? bytes : mangled(gzipSync(bytes), ['']));
  return { ...dice, numRuns, timeout: 120_000 + 1000 * numRuns, times, value, mangled, packed };
}

/** An Assay with a capped heap, and a way to try an input on it that notes anything but a result or a clear error. */
export async function underCaps(files) {
  const child = await host();
  await child.call('open', { resources });
  const faults = new Map();
  const counts = { results: 0, refusals: 0 };
  async function attempt(input, work) {
    const hang = setTimeout(child.kill, deadlineMs);
    try {
      await work();
      counts.results++;
    } catch (error) {
      const shown = JSON.stringify(input).slice(0, 600);
      if (error.code === 'died') throw new Error(`A crash or a hang on ${shown}`, { cause: error });
      const isClear = error.code && error.code !== 'internal' && !/\[object |LINE \d+:/.test(error.message);
      if (isClear) counts.refusals++;
      else faults.set(error.message.slice(0, 150), shown);
    } finally {
      clearTimeout(hang);
    }
  }
  async function expectNoFaults() {
    expect([...faults]).toEqual([]);
    expect(counts.results, 'inputs that were good enough to give a result').toBeGreaterThan(0);
    expect(await child.call('peakBytes')).toBeLessThan(mostBytes);
    await child.call('close');
  }
  return { ...driving(() => child, files), attempt, expectNoFaults };
}
