import { sum } from '../base/arrays/columns.ts';
import type { PartialCounts } from './count-pairs.ts';

export interface Pairs {
  left: Uint32Array;
  right: Uint32Array;
  count: Float64Array;
}

/** Adds up one partition's counts from every shard, and keeps the pairs seen `minCount` times. */
export function sumPairs(parts: PartialCounts[], wordCount: number, minCount: number): Pairs {
  // Each left word's runs are chained, so that its right words can be added in one dense array.
  const size = sum(parts.map((part) => part.runs.length));
  const runs = new Uint32Array(1 + size);
  const first = new Uint32Array(wordCount);
  let end = 1;
  for (const part of parts) {
    runs.set(part.runs, end);
    chainRuns(runs, end, (end += part.runs.length), first);
  }

  const most = size >>> 1; // Pages that are never written cost nothing.
  const pairs = {
    left: new Uint32Array(most),
    right: new Uint32Array(most),
    count: new Float64Array(most),
  };
  const totals = new Float64Array(wordCount);
  let rows = 0;
  for (let left = 0; left < wordCount; left += 256) {
    rows = addRuns(
      runs,
      first,
      left,
      Math.min(wordCount, left + 256),
      totals,
      minCount,
      pairs,
      rows,
    );
  }
  return {
    left: pairs.left.subarray(0, rows),
    right: pairs.right.subarray(0, rows),
    count: pairs.count.subarray(0, rows),
  };
}

/** Replaces each run's left word with the start of that word's run before it, or 0. */
function chainRuns(runs: Uint32Array, start: number, end: number, first: Uint32Array): void {
  for (let at = start; at < end; at += 2 + 2 * runs[at + 1]) {
    const left = runs[at];
    runs[at] = first[left];
    first[left] = at;
  }
}

/** `totals` is all zeros before and after. Returns how many rows `pairs` then has. */
function addRuns(
  runs: Uint32Array,
  first: Uint32Array,
  fromLeft: number,
  toLeft: number,
  totals: Float64Array,
  minCount: number,
  { left, right, count }: Pairs,
  rows: number,
): number {
  for (let word = fromLeft; word < toLeft; word++) {
    let seen = rows;
    for (let run = first[word]; run !== 0; run = runs[run]) {
      for (let at = run + 2, end = at + 2 * runs[run + 1]; at < end; at += 2) {
        const total = totals[runs[at]];
        right[seen] = runs[at];
        seen += Number(total === 0);
        totals[runs[at]] = total + runs[at + 1];
      }
    }
    for (let i = rows; i < seen; i++) {
      const total = totals[right[i]];
      totals[right[i]] = 0;
      left[rows] = word;
      right[rows] = right[i];
      count[rows] = total;
      rows += Number(total >= minCount);
    }
  }
  return rows;
}
