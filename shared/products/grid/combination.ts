import type { MeasureName } from '../../counts/measures/pair-measures.ts';
import type { PairTable } from '../../counts/pair-table.ts';

export type Weights = Partial<Record<MeasureName, number>>;

/** How many of the ascending values are below `value`, or at most `value` if `inclusive`. */
function countBelow(sorted: Float64Array, value: number, inclusive: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (inclusive && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Paper 1's score for some pairs: the weighted sum of their percentile ranks among all pairs. */
export function combinedScores(some: PairTable, all: PairTable, weights: Weights): Float64Array {
  const combined = new Float64Array(some.size);
  for (const [name, weight] of Object.entries(weights) as [MeasureName, number][]) {
    if (!weight) continue;
    const sorted = all.scores(name).sort();
    some.scores(name).forEach((score, row) => {
      combined[row] +=
        weight * (countBelow(sorted, score, false) + countBelow(sorted, score, true) + 1);
    });
  }
  return combined.map((total) => total / (2 * all.size));
}
