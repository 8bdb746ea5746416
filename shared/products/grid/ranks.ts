import { identity } from '../../base/arrays/columns.ts';
import { sortDescending } from '../../base/arrays/radix-sort.ts';

/**
 * Twice each score's rank from the bottom, with ties sharing their mean. Whole numbers, and
 * proportional to percentile ranks, so weighted sums of them compare exactly.
 */
export function doubledRanks(scores: Float64Array): Int32Array {
  const ranks = new Int32Array(scores.length);
  rankAlong(sortDescending(identity(scores.length), scores), scores, ranks);
  return ranks;
}

/** Writes the doubled ranks, among themselves, of rows that are in descending order of score. */
export function rankAlong(rows: Uint32Array, scores: ArrayLike<number>, ranks: Int32Array): void {
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && scores[rows[end]] === scores[rows[start]]) end++;
    for (let i = start; i < end; i++) ranks[rows[i]] = 2 * rows.length + 1 - start - end;
  }
}
