import { countBefore } from '../../base/arrays/binary-search.ts';
import type { MeasureName } from '../../counts/measures/pair-measures.ts';
import type { PairTable } from '../../counts/pair-table.ts';

export type MeasureWeights = Partial<Record<MeasureName, number>>;

/** Paper 1's score for some pairs: the weighted sum of their percentile ranks among all pairs. */
export function combinedScores(
  some: PairTable,
  all: PairTable,
  weights: MeasureWeights,
): Float64Array {
  const combined = new Float64Array(some.size);
  for (const [name, weight] of Object.entries(weights) as [MeasureName, number][]) {
    if (!weight) continue;
    const sorted = all.scores(name).sort();
    some.scores(name).forEach((score, row) => {
      const below = countBefore(sorted.length, (i) => sorted[i] < score);
      const atMost = countBefore(sorted.length, (i) => sorted[i] <= score);
      combined[row] += weight * (below + atMost + 1);
    });
  }
  return combined.map((total) => total / (2 * all.size));
}
