import { bytesOf, indexesWhere, range, sum } from '../../base/arrays/columns.ts';
import { AXES, ROW } from './row-scores.ts';
import type { Levels } from './weights.ts';

/**
 * Measures with the same ranks (`dice` and `log_dice`) share an axis, since only the sum of their
 * weights matters. Position i on it weighs `lowest + i·stride`, and `ways[i]` vectors stand there.
 */
export interface Axis {
  measures: number[];
  lowest: number;
  ways: number[];
}

/** A position on each axis. */
export type Point = number[];

/** What the search works on: which points of the grid put many correct rows in the top. */
export class Problem {
  readonly axes: Axis[] = [];
  readonly top: number;
  /** Added to each gap in rank when choosing an axis to halve, so that no side stays long. */
  readonly evenness: number;
  /** `ROW` numbers for each pair. */
  readonly rows: Float64Array;
  /** The same ranks, an axis at a time. */
  readonly columns: Int32Array[];
  readonly correct: Uint32Array;
  readonly incorrect: Uint32Array;

  constructor(
    ranks: Int32Array[],
    correct: Uint8Array,
    readonly levels: Levels,
    top: number,
  ) {
    ranks.forEach((column, measure) => {
      const twin = this.axes.find((axis) =>
        bytesOf(ranks[axis.measures[0]]).equals(bytesOf(column)),
      );
      const axis = twin ?? { measures: [], lowest: 0, ways: [1] };
      if (!twin) this.axes.push(axis);
      axis.measures.push(measure);
      axis.lowest -= levels.scale;
      axis.ways = range(axis.ways.length + levels.count - 1).map((position) =>
        sum(axis.ways.slice(Math.max(0, position - levels.count + 1), position + 1)),
      );
    });
    this.top = Math.min(top, correct.length);
    this.evenness = 0.03 * correct.length + 1;
    this.correct = indexesWhere(correct.length, (row) => correct[row]);
    this.incorrect = indexesWhere(correct.length, (row) => !correct[row]);

    // Only ties between a correct and an incorrect row matter, so a few bits are enough.
    const unit = 1 / (1 << (32 - Math.clz32(2 * this.correct.length + 1)));
    const columns = (this.columns = this.axes.map((axis) => ranks[axis.measures[0]]));
    this.rows = new Float64Array(ROW * correct.length);
    for (let row = 0, passed = 0; row < correct.length; passed += 2 * correct[row++]) {
      for (let axis = 0; axis < columns.length; axis++)
        this.rows[row * ROW + axis] = columns[axis][row];
      this.rows[row * ROW + AXES] = -(passed + correct[row]) * unit;
    }
  }

  /** Fills `weights` with those at the centre of a box. */
  weighCentre(low: Point, high: Point, weights: Float64Array): void {
    for (let axis = 0; axis < low.length; axis++) {
      weights[axis] = this.axes[axis].lowest + (this.levels.stride * (low[axis] + high[axis])) / 2;
    }
  }

  get wholeBox(): { low: Point; high: Point } {
    return {
      low: this.axes.map(() => 0),
      high: this.axes.map(({ ways }) => ways.length - 1),
    };
  }

  /** Where the zero vector stands, if the grid has it. */
  get origin(): Point | undefined {
    const { scale, stride } = this.levels;
    return scale % stride === 0 ? this.axes.map((axis) => -axis.lowest / stride) : undefined;
  }
}
