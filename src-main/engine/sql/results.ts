import {
  JSDuckDBValueConverter,
  type DuckDBDataChunk,
  type DuckDBMaterializedResult,
  type DuckDBValueConverter,
  type JS,
} from '@duckdb/node-api';
import bindings from '@duckdb/node-bindings';
import { pacedEach } from '../pace';

/** Integers become numbers, or decimal strings past 2^53. */
const toJs: DuckDBValueConverter<JS> = (value, type, converter) => {
  if (typeof value !== 'bigint') return JSDuckDBValueConverter(value, type, converter);
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
};

/** Frees the result at the end. */
async function eachChunk(result: DuckDBMaterializedResult, take: (chunk: DuckDBDataChunk) => void): Promise<void> {
  await pacedEach(Array(result.chunkCount).keys(), undefined, (index) => take(result.getChunk(index)));
  result.closeSync();
}

export async function tuplesOf(result: DuckDBMaterializedResult): Promise<JS[][]> {
  const tuples: JS[][] = [];
  await eachChunk(result, (chunk) => tuples.push(...chunk.convertRows(toJs)));
  return tuples;
}

export async function doublesOf(result: DuckDBMaterializedResult): Promise<Float64Array[]> {
  const columns = Array.from({ length: result.columnCount }, () => new Float64Array(result.rowCount));
  let offset = 0;
  await eachChunk(result, (chunk) => {
    const bytes = chunk.rowCount * 8;
    for (const [index, { buffer }] of columns.entries()) {
      // The bindings give a vector's bytes at once, where the library above them gives one value at a time.
      new Uint8Array(buffer).set(
        bindings.vector_get_data(bindings.data_chunk_get_vector(chunk.chunk, index), bytes),
        offset,
      );
    }
    offset += bytes;
  });
  return columns;
}
