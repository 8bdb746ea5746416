import { identity } from '../../base/arrays/columns.ts';
import { mix, toUnit } from '../../base/arrays/random.ts';
import { moveLowFirst } from '../../base/arrays/select.ts';
import { halveBox, longestSide, type Population, type Region } from './population.ts';
import type { Point, Problem } from './problem.ts';
import type { Rivals, RivalStack } from './rivals.ts';
import { Tally, type Finds } from './tally.ts';
import { sampleSize, vectorCount, weightAt } from './weights.ts';

/** A region with so few draws is not split further. It affects only speed. */
const SMALL = 16;
/** The search starts a region again for each better score, so it is given small ones. */
const FIRST_HALVINGS = 9;

/**
 * A seeded sample. The grid's vectors, in order and without the zero vector, fall into as many equal
 * stretches as the sample has vectors, and one is drawn from each. So none is drawn twice.
 */
export class SampledGrid implements Population {
  private readonly tally = new Tally();
  private readonly size: number;
  private readonly vectors: number;
  private readonly zero: number;
  private readonly axisOf: number[] = [];
  private readonly levels: number[];
  /** This partition's first draw; then for each axis, the position of each of its draws. */
  private first = 0;
  private positions: Int32Array[] = [];
  private readonly point: Point;
  /** The draws, arranged so that each region's are together. */
  private order: Uint32Array = new Uint32Array(0);

  constructor(
    private readonly problem: Problem,
    private readonly seed: number,
    fraction: number,
  ) {
    problem.axes.forEach(({ measures }, axis) =>
      measures.forEach((measure) => (this.axisOf[measure] = axis)),
    );
    const { levels } = problem;
    this.point = problem.axes.map(() => 0);
    this.levels = this.axisOf.map(() => 0);
    this.vectors = vectorCount(levels, this.axisOf.length);
    this.size = sampleSize(levels, this.axisOf.length, fraction);
    const zeroLevel = levels.scale / levels.stride;
    this.zero = problem.origin
      ? this.axisOf.reduce((index) => index * levels.count + zeroLevel, 0)
      : Infinity;
  }

  private sampleKeyOf(draw: number): number {
    return mix(mix(draw) + mix(this.seed + 1));
  }

  /** Each measure's level in a draw. The array is reused. */
  levelsOf(draw: number): number[] {
    const stretch = this.vectors / this.size;
    const start = Math.floor(draw * stretch);
    const end = draw + 1 === this.size ? this.vectors : Math.floor((draw + 1) * stretch);
    let index = start + Math.floor(toUnit(mix(this.sampleKeyOf(draw))) * (end - start));
    if (index >= this.zero) index++;
    const { count } = this.problem.levels;
    for (let measure = this.levels.length - 1; measure >= 0; measure--) {
      const rest = Math.floor(index / count);
      this.levels[measure] = index - rest * count;
      index = rest;
    }
    return this.levels;
  }

  regions(partition: number, partitions: number): Region[] {
    this.first = Math.floor((this.size * partition) / partitions);
    const count = Math.floor((this.size * (partition + 1)) / partitions) - this.first;
    this.order = identity(count);
    const positions = (this.positions = this.point.map(() => new Int32Array(count)));
    for (let i = 0; i < count; i++) {
      const levels = this.levelsOf(this.first + i);
      for (let measure = 0; measure < levels.length; measure++)
        positions[this.axisOf[measure]][i] += levels[measure];
    }
    let cells = count > 0 ? [{ ...this.problem.wholeBox, from: 0, to: count }] : [];
    for (let i = 0; i < FIRST_HALVINGS; i++)
      cells = cells.flatMap((cell) =>
        this.isSmall(cell) ? [cell] : this.halve(cell, longestSide(cell)),
      );
    // The upper halves go first: positive weights tend to score best.
    return cells.reverse();
  }

  isSmall({ low, high, from, to }: Region): boolean {
    return to - from <= SMALL || low.every((position, axis) => position === high[axis]);
  }

  halve(region: Region, axis: number): Region[] {
    const { from, to } = region;
    const [below, above] = halveBox(region, axis);
    const cut = moveLowFirst(this.order, from, to, this.positions[axis], above.low[axis]);
    const halves: Region[] = [];
    if (from < cut) halves.push({ low: below.low, high: below.high, from, to: cut });
    if (cut < to) halves.push({ low: above.low, high: above.high, from: cut, to });
    return halves;
  }

  /** The array is reused. */
  pointOf({ from }: Pick<Region, 'from'>): Point {
    const { point, positions } = this;
    for (let axis = 0; axis < point.length; axis++) point[axis] = positions[axis][this.order[from]];
    return point;
  }

  forEachPassing(
    { from, to }: Region,
    rivals: Rivals,
    stack: RivalStack,
    visit: (one: Region) => boolean,
  ): void {
    for (let at = from; at < to; at++) {
      const point = this.pointOf({ from: at });
      stack.scoreAt(rivals, point, point);
      if (stack.passes(rivals) && visit({ low: point, high: point, from: at, to: at + 1 })) return;
    }
  }

  accept({ from, to }: Region): void {
    this.tally.count += to - from;
    for (let at = from; at < to; at++) {
      const draw = this.first + this.order[at];
      if (this.sampleKeyOf(draw) <= this.tally.bar) this.tally.keep(this.sampleKeyOf(draw), [draw]);
    }
  }

  finds(): Finds {
    return this.tally.finish();
  }

  vectorsOf({ sample }: Finds): number[][] {
    return sample.map(({ point: [draw] }) =>
      this.levelsOf(draw).map((level) => weightAt(this.problem.levels, level)),
    );
  }
}
