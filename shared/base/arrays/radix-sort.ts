import { gather } from './columns.ts';

// Stable sorts of row numbers. To sort by several keys, sort by the least important first.

/** The fewest that cover 32 bits in three passes. */
const BITS = 11;
const MASK = (1 << BITS) - 1;

/** Sorts by `keys[row]`, smallest first. The result may share memory with `rows`. */
export function sortAscending(rows: Uint32Array, keys: Uint32Array): Uint32Array {
  let from = { rows, keys: gather(keys, rows) };
  let to: typeof from = { rows: new Uint32Array(rows.length), keys: new Uint32Array(rows.length) };
  for (let shift = 0; shift < 32; shift += BITS) {
    const starts = countDigits(from.keys, shift);
    if (starts.includes(rows.length)) continue;
    accumulate(starts);
    scatter(from, to, starts, shift);
    [from, to] = [to, from];
  }
  return from.rows;
}

function countDigits(keys: Uint32Array, shift: number): Uint32Array {
  const counts = new Uint32Array(MASK + 2);
  for (let i = 0; i < keys.length; i++) counts[((keys[i] >>> shift) & MASK) + 1]++;
  return counts;
}

function accumulate(counts: Uint32Array): void {
  for (let digit = 0; digit <= MASK; digit++) counts[digit + 1] += counts[digit];
}

type Keyed = Record<'rows' | 'keys', Uint32Array>;

function scatter(
  { rows, keys }: Keyed,
  { rows: toRows, keys: toKeys }: Keyed,
  next: Uint32Array,
  shift: number,
): void {
  for (let i = 0; i < keys.length; i++) {
    const at = next[(keys[i] >>> shift) & MASK]++;
    toRows[at] = rows[i];
    toKeys[at] = keys[i];
  }
}

/** Sorts by `scores[row]`, highest first. The result may share memory with `rows`. */
export function sortDescending(rows: Uint32Array, scores: Float64Array): Uint32Array {
  const [low, high] = [new Uint32Array(scores.length), new Uint32Array(scores.length)];
  descendingKeys(scores, low, high);
  return sortAscending(sortAscending(rows, low), high);
}

function descendingKeys(scores: Float64Array, low: Uint32Array, high: Uint32Array): void {
  const score = new Float64Array(1);
  const bits = new Int32Array(score.buffer);
  for (let row = 0; row < scores.length; row++) {
    score[0] = scores[row] + 0; // Adding 0 turns -0 into 0.
    // A float's bits grow with its magnitude: flip those of positive numbers to put them first.
    const flip = ~(bits[1] >> 31);
    low[row] = bits[0] ^ flip;
    high[row] = bits[1] ^ (flip >>> 1);
  }
}
