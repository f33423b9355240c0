import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

const sliceRecords = 500;

/** Lets the event loop run before each slice of a large request. `start` is the index of the slice's first record. */
export async function bySlice<From, To>(
  records: From[],
  work: (slice: From[], start: number) => To[] | Promise<To[]>,
): Promise<To[]> {
  const done: To[] = [];
  for (let start = 0; start < records.length; start += sliceRecords) {
    if (records.length > sliceRecords) await yieldToEventLoop();
    done.push(...(await work(records.slice(start, start + sliceRecords), start)));
  }
  return done;
}
