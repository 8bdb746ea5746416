import { withRoom } from './columns.ts';

/** So near an end, one pass replaces quickselect. It affects only speed. */
const FEW = 8;
/** Reused, since the grid selects in its inner loop. Nothing in it outlasts a call of `kthLargest`. */
let spare = new Float64Array(256);

/** The k-th largest (from 1) of `values[from..from + length]`. */
export function kthLargest(values: Float64Array, from: number, length: number, k: number): number {
  const sign = 2 * k <= length ? 1 : -1;
  const depth = sign > 0 ? k : length - k + 1;
  if (length > spare.length) spare = withRoom(spare, length);
  if (depth <= FEW || depth * depth <= length) return nearEnd(values, from, length, depth, sign);
  for (let i = 0; i < length; i++) spare[i] = values[from + i];
  return quickselect(spare, length, k);
}

/** Keeps the few most extreme values in order, which most values miss. */
function nearEnd(values: Float64Array, from: number, length: number, depth: number, sign: number) {
  const kept = spare;
  for (let i = 0; i < depth; i++) kept[i] = -Infinity;
  let bar = -Infinity;
  for (let i = from; i < from + length; i++) {
    const value = sign * values[i];
    if (value <= bar) continue;
    let at = depth - 1;
    for (; at > 0 && kept[at - 1] < value; at--) kept[at] = kept[at - 1];
    kept[at] = value;
    bar = kept[depth - 1];
  }
  return sign * bar;
}

function quickselect(values: Float64Array, length: number, k: number): number {
  const target = k - 1;
  let low = 0;
  let high = length - 1;
  while (low < high) {
    const pivot = values[(low + high) >> 1];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] > pivot) i++;
      while (values[j] < pivot) j--;
      if (i <= j) {
        const swapped = values[i];
        values[i++] = values[j];
        values[j--] = swapped;
      }
    }
    if (target <= j) high = j;
    else if (target >= i) low = i;
    else break;
  }
  return values[target];
}

/** Moves to the front those of `rows[from..to]` whose key is below `bar`, and returns where they end. */
export function moveLowFirst(
  rows: Uint32Array,
  from: number,
  to: number,
  keys: Int32Array,
  bar: number,
): number {
  let cut = from;
  for (let at = from; at < to; at++) {
    const row = rows[at];
    rows[at] = rows[cut];
    rows[cut] = row;
    cut += (keys[row] - bar) >>> 31; // 1 if it is below, with no branch.
  }
  return cut;
}
