/** What is known of a gap. */
export const [JOINED, CUT, FREE] = [0, 1, 2];

import { CELLS, CLOSE, GAP, OPEN, PAD, SHORT } from '../../shared/analysis/words/layout.ts';
/**
 * Adds to `into`, times `sign`, how often each cell is used, on average over the ways to cut that
 * agree with `gaps`. A way's odds are the product of its cells' `odds`.
 */
export function addExpectations(
  odds: Float64Array,
  gaps: Uint8Array,
  sign: number,
  into: Float64Array,
): void {
  const end = gaps.length - 1;
  const [before, after] = [new Float64Array(end + 1), new Float64Array(end + 1)];
  const wordOdds = (i: number, j: number) =>
    gaps[j] === JOINED
      ? 0
      : odds[j * CELLS + GAP] *
        (j - i <= SHORT
          ? odds[i * CELLS + j - i]
          : odds[i * CELLS + OPEN] * odds[j * CELLS + CLOSE]);
  before[PAD] = after[end] = 1;
  for (let i = PAD; i < end; i++) {
    for (let j = i + 1; j <= end && before[i] > 0; j++) {
      before[j] += before[i] * wordOdds(i, j);
      if (gaps[j] === CUT) break;
    }
  }
  for (let i = end - 1; i >= PAD; i--) {
    for (let j = i + 1; j <= end && before[i] > 0; j++) {
      const onward = wordOdds(i, j) * after[j];
      after[i] += onward;
      const share = sign * (before[i] / before[end]) * onward;
      into[j * CELLS + GAP] += share;
      into[i * CELLS + (j - i <= SHORT ? j - i : OPEN)] += share;
      if (j - i > SHORT) into[j * CELLS + CLOSE] += share;
      if (gaps[j] === CUT) break;
    }
  }
}
