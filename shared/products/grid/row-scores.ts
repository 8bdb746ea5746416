// The search's inner loops. Every row has room for eight axes, so that they can be written out:
// that is three times as fast as a loop over the axes.

/** A row is a rank on each of `AXES`, 0 where there is no such axis, and a fraction that breaks ties. */
export const AXES = 8;
export const ROW = AXES + 1;

/** Some rows of a table: those that `list[start..start + size]` names. */
export interface Listed {
  ranks: Float64Array;
  list: Uint32Array;
  start: number;
  size: number;
}

export function scoreRows(
  { ranks, list, start, size }: Listed,
  weights: Float64Array,
  scores: Float64Array,
): void {
  const w0 = weights[0],
    w1 = weights[1],
    w2 = weights[2],
    w3 = weights[3];
  const w4 = weights[4],
    w5 = weights[5],
    w6 = weights[6],
    w7 = weights[7];
  for (let i = 0; i < size; i++) {
    const at = Math.imul(list[start + i], ROW);
    scores[i] =
      ranks[at + 8] +
      (w0 * ranks[at] + w1 * ranks[at + 1]) +
      (w2 * ranks[at + 2] + w3 * ranks[at + 3]) +
      (w4 * ranks[at + 4] + w5 * ranks[at + 5] + (w6 * ranks[at + 6] + w7 * ranks[at + 7]));
  }
}

/** Turns scores at a box's centre into the `least` and `most` over it, relative to the pivot row. */
export function widenScores(
  { ranks, list, start, size }: Listed,
  pivot: number,
  half: Float64Array,
  least: Float64Array,
  most: Float64Array,
): void {
  const h0 = half[0],
    h1 = half[1],
    h2 = half[2],
    h3 = half[3];
  const h4 = half[4],
    h5 = half[5],
    h6 = half[6],
    h7 = half[7];
  const p0 = ranks[pivot],
    p1 = ranks[pivot + 1],
    p2 = ranks[pivot + 2],
    p3 = ranks[pivot + 3];
  const p4 = ranks[pivot + 4],
    p5 = ranks[pivot + 5],
    p6 = ranks[pivot + 6],
    p7 = ranks[pivot + 7];
  for (let i = 0; i < size; i++) {
    const at = Math.imul(list[start + i], ROW);
    const reach =
      h0 * Math.abs(ranks[at] - p0) +
      h1 * Math.abs(ranks[at + 1] - p1) +
      (h2 * Math.abs(ranks[at + 2] - p2) + h3 * Math.abs(ranks[at + 3] - p3)) +
      (h4 * Math.abs(ranks[at + 4] - p4) +
        h5 * Math.abs(ranks[at + 5] - p5) +
        (h6 * Math.abs(ranks[at + 6] - p6) + h7 * Math.abs(ranks[at + 7] - p7)));
    least[i] = most[i] - reach;
    most[i] += reach;
  }
}
