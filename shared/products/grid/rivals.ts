import { withRoom } from '../../base/arrays/columns.ts';
import { kthLargest } from '../../base/arrays/select.ts';
import type { Point, Problem } from './problem.ts';
import { AXES, ROW, scoreRows, widenScores, type Listed } from './row-scores.ts';

/** A box of the grid: the least and greatest position on each axis. */
export interface Box {
  low: Point;
  high: Point;
}

/**
 * The rows that still matter in a box. A vector there passes exactly when the s-th best of these
 * correct rows beats the k-th best of these incorrect ones.
 */
export interface Rivals {
  /** Where they stand on the stack: the correct rows, then the incorrect. */
  start: number;
  correct: number;
  incorrect: number;
  s: number;
  k: number;
  /** The axis along which halving the box should tell most. */
  axis: number;
}

export const endOf = ({ start, correct, incorrect }: Rivals): number => start + correct + incorrect;

/** A stack of row lists, each a narrowing of one below it. */
export class RivalStack {
  rows: Uint32Array = new Uint32Array(1 << 12);
  /** Rows bounded or scored so far: a measure of work that no clock disturbs. */
  work = 0;
  /** Each listed row's score at the point last asked for. */
  readonly scores: Float64Array;
  private readonly least: Float64Array;
  private readonly weights = new Float64Array(AXES);
  private readonly half = new Float64Array(AXES);
  /** The rows that were last scored. */
  private readonly scored: Listed;

  constructor(private readonly problem: Problem) {
    const size = problem.correct.length + problem.incorrect.length;
    this.scores = new Float64Array(size);
    this.least = new Float64Array(size);
    this.scored = { ranks: problem.rows, list: this.rows, start: 0, size: 0 };
  }

  put(at: number, rows: ArrayLike<number>): void {
    this.rows = withRoom(this.rows, at + rows.length);
    this.rows.set(rows, at);
  }

  /** Fills `scores` for the centre of a box. */
  scoreAt({ start, correct, incorrect }: Rivals, low: Point, high: Point): void {
    const { scored } = this;
    scored.list = this.rows;
    scored.start = start;
    scored.size = correct + incorrect;
    this.problem.weighCentre(low, high, this.weights);
    scoreRows(scored, this.weights, this.scores);
    this.work += correct + incorrect;
  }

  /** Whether the vector that `scores` holds passes. */
  passes({ correct, incorrect, s, k }: Rivals): boolean {
    if (incorrect < k) return true;
    const { scores } = this;
    const bar = kthLargest(scores, correct, incorrect, k);
    for (let i = 0; i < correct; i++) s -= Number(scores[i] > bar);
    return s <= 0;
  }

  /**
   * Decides a whole box, or else pushes the rows that matter in it. Every row's score is bounded
   * relative to a pivot row's. A row below both deciding rows everywhere is dropped, and one above
   * both is counted off. If `partial`, more incorrect rows may join later, which must stay sound.
   */
  narrow(rivals: Rivals, { low, high }: Box, partial: boolean): Rivals | boolean {
    const { start, correct, incorrect } = rivals;
    let { s, k } = rivals;
    if (k <= 0 || correct < s) return false;
    if (s <= 0 || incorrect < k) return true;

    const { scores: most, least, half } = this;
    const rows = (this.rows = withRoom(this.rows, start + 2 * (correct + incorrect)));
    const ranks = this.problem.rows;
    this.scoreAt(rivals, low, high);
    const correctBar = kthLargest(most, 0, correct, s);
    const wrongBar = kthLargest(most, correct, incorrect, k);
    const correctRow = rows[start + indexOf(most, correctBar, 0)] * ROW;
    const wrongRow = rows[start + indexOf(most, wrongBar, correct)] * ROW;

    let axis = 0;
    for (let i = 0, widest = -1; i < low.length; i++) {
      half[i] = (this.problem.levels.stride * (high[i] - low[i])) / 2;
      const sway =
        half[i] * (Math.abs(ranks[correctRow + i] - ranks[wrongRow + i]) + this.problem.evenness);
      if (sway > widest) {
        axis = i;
        widest = sway;
      }
    }
    // Bounds are tight near the pivot, so it is the row whose lead may prove the box.
    widenScores(this.scored, correctBar > wrongBar ? correctRow : wrongRow, half, least, most);
    this.work += 2 * (correct + incorrect);

    const mostCorrect = kthLargest(most, 0, correct, s);
    const leastWrong = kthLargest(least, correct, incorrect, k);
    if (mostCorrect < leastWrong) return false;
    const leastCorrect = kthLargest(least, 0, correct, s);
    const mostWrong = kthLargest(most, correct, incorrect, k);
    if (leastCorrect > mostWrong) return true;

    const floor = Math.max(leastCorrect, leastWrong);
    const ceiling = partial ? mostCorrect : Math.min(mostCorrect, mostWrong);
    const top = start + correct + incorrect;
    let end = top;
    let keptCorrect = 0;
    for (let i = 0; i < correct + incorrect; i++) {
      if (most[i] < floor) continue;
      if (least[i] <= ceiling) {
        rows[end++] = rows[start + i];
        keptCorrect += Number(i < correct);
      } else if (i < correct) s--;
      else k--;
    }
    return { start: top, correct: keptCorrect, incorrect: end - top - keptCorrect, s, k, axis };
  }
}

/** On a short list, a call to the built-in costs more than the search. */
function indexOf(values: Float64Array, value: number, at: number): number {
  while (values[at] !== value) at++;
  return at;
}
