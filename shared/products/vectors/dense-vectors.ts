import type { Results } from '../results.ts';

/** Word i's vector is `values[i * dimensions..]`. It is all zeros if the file has none for it. */
export interface DenseVectors {
  dimensions: number;
  values: Float32Array;
}

/** The cosine of two of a table's words, or undefined if either has no vector. */
export type Similarity = (a: number, b: number) => number | undefined;

export const VECTORS_FILE = 'index/vectors.bin';
export const MOST_DIMENSIONS = 4096;

/** Each vector at length 1, in 16 bits a number, which keeps a cosine to four decimals. */
export interface StoredVectors {
  dimensions: Uint32Array;
  levels: Uint16Array;
}
const UNIT = 0x7fff;

export function packVectors({ dimensions, values }: DenseVectors): StoredVectors {
  const levels = new Uint16Array(values.length);
  for (let start = 0; start < values.length; start += dimensions) {
    const vector = values.subarray(start, start + dimensions);
    const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 0)) || 1;
    for (let i = 0; i < dimensions; i++)
      levels[start + i] = Math.round((UNIT * vector[i]) / length);
  }
  return { dimensions: Uint32Array.of(dimensions), levels };
}

export function denseSimilarity({ dimensions: [size], levels }: StoredVectors): Similarity {
  const signed = new Int16Array(levels.buffer, levels.byteOffset, levels.length);
  const dot = (a: number, b: number) => {
    let total = 0;
    for (let i = 0; i < size; i++) total += signed[a * size + i] * signed[b * size + i];
    return total;
  };
  return (a, b) => {
    const lengths = Math.sqrt(dot(a, a) * dot(b, b));
    return lengths === 0 ? undefined : dot(a, b) / lengths;
  };
}

/** Undefined if the run was given no `--vectors`. */
export const readRunVectors = async (run: Results): Promise<StoredVectors | undefined> =>
  run.record.files.includes(VECTORS_FILE)
    ? await run.table<StoredVectors>(VECTORS_FILE)
    : undefined;
