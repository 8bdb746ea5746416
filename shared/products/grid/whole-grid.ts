import { range, withRoom } from '../../base/arrays/columns.ts';
import { mix, seededRandom } from '../../base/arrays/random.ts';
import { halveBox, longestSide, type Population, type Region } from './population.ts';
import type { Point, Problem } from './problem.ts';
import type { Box, Rivals, RivalStack } from './rivals.ts';
import { ROW } from './row-scores.ts';
import { KEPT_VECTORS, Tally, type Finds } from './tally.ts';
import { weightAt } from './weights.ts';

/** A region with so few points is not split further. It affects only speed. */
const SMALL = 32;
/**
 * Work is very uneven over the grid, so each partition takes many cells from all over it. The more
 * partitions there are, the further the largest would stray, but each cell has a fixed cost.
 */
const cellsFor = (partitions: number) => partitions * (partitions > 100 ? 1024 : 512);

function volumeOf({ low, high }: Box): number {
  let volume = 1;
  for (let axis = 0; axis < low.length; axis++) volume *= high[axis] - low[axis] + 1;
  return volume;
}

/** Every vector of the grid. Boxes are counted without being listed. */
export class WholeGrid implements Population {
  private readonly tally = new Tally();
  /** A point's sample key is a hash of its position, so the sample does not depend on how boxes fell. */
  private readonly hashes: Int32Array[];
  private readonly waysBelow: Float64Array[];
  private readonly origin: Point | undefined;
  private readonly drawn: Int32Array;
  private columns = new Float64Array(0);

  constructor(
    private readonly problem: Problem,
    seed: number,
  ) {
    const random = seededRandom(seed);
    this.hashes = problem.axes.map(({ ways }) =>
      Int32Array.from(ways, () => random() * 0x1_0000_0000),
    );
    this.waysBelow = problem.axes.map(({ ways }) => {
      let below = 0;
      return Float64Array.from([0, ...ways], (count) => (below += count));
    });
    this.origin = problem.origin;
    this.drawn = new Int32Array(problem.axes.length);
  }

  /** Neighbouring cells cost about the same, so each run of them is dealt out, one to a partition. */
  regions(partition: number, partitions: number): Region[] {
    const halvings = partitions > 1 ? Math.ceil(Math.log2(cellsFor(partitions))) : 0;
    return range(Math.ceil((1 << halvings) / partitions))
      .map((run) => run * partitions + ((partition + (mix(run) >>> 1)) % partitions))
      .filter((cell) => cell < 1 << halvings)
      .flatMap((cell) => this.cellAt(cell, halvings));
  }

  /** The cell whose number's bits say which half to take each time. A coarse grid has fewer. */
  private cellAt(cell: number, halvings: number): Region[] {
    let box = this.problem.wholeBox;
    for (; halvings > 0 && volumeOf(box) > 1; cell %= 1 << halvings)
      box = halveBox(box, longestSide(box))[cell >> --halvings];
    return cell === 0 ? [{ low: box.low, high: box.high, from: 0, to: 0 }] : [];
  }

  isSmall(region: Region): boolean {
    return volumeOf(region) <= SMALL;
  }

  halve(region: Region, axis: number): Region[] {
    return halveBox(region, axis).map(({ low, high }) => ({ low, high, from: 0, to: 0 }));
  }

  pointOf({ low }: Region): Point | undefined {
    return this.vectorsIn(low, low) > 0 ? low : undefined;
  }

  /** Walks the box like a snake, so that each step changes one weight and costs one addition a row. */
  forEachPassing(
    { low, high }: Region,
    rivals: Rivals,
    stack: RivalStack,
    visit: (one: Region) => boolean,
  ): void {
    const size = rivals.correct + rivals.incorrect;
    const columns = this.columnsOf(rivals, stack);
    const { scores } = stack;
    const point = low.slice();
    const one = { low: point, high: point, from: 0, to: 0 };
    let backward = 0;
    stack.scoreAt(rivals, point, point);
    for (;;) {
      if (stack.passes(rivals) && visit(one)) return;
      let axis = 0;
      for (
        ;
        axis < low.length && point[axis] === ((backward >> axis) & 1 ? low : high)[axis];
        axis++
      )
        backward ^= 1 << axis;
      if (axis === low.length) return;
      const direction = 1 - 2 * ((backward >> axis) & 1);
      point[axis] += direction;
      for (let i = 0, at = axis * size; i < size; i++) scores[i] += direction * columns[at++];
      stack.work += size / 4;
    }
  }

  /** What one step along each axis adds to each row's score. */
  private columnsOf({ start, correct, incorrect }: Rivals, { rows }: RivalStack): Float64Array {
    const { axes, levels, rows: ranks } = this.problem;
    const size = correct + incorrect;
    const columns = (this.columns = withRoom(this.columns, size * axes.length));
    for (let i = 0; i < size; i++) {
      const row = rows[start + i] * ROW;
      for (let axis = 0; axis < axes.length; axis++)
        columns[axis * size + i] = levels.stride * ranks[row + axis];
    }
    return columns;
  }

  private vectorsIn(low: Point, high: Point): number {
    const { origin } = this;
    let vectors = 1;
    let holdsOrigin = origin !== undefined;
    for (let axis = 0; axis < low.length; axis++) {
      vectors *= this.waysBelow[axis][high[axis] + 1] - this.waysBelow[axis][low[axis]];
      if (origin && (origin[axis] < low[axis] || origin[axis] > high[axis])) holdsOrigin = false;
    }
    return vectors - Number(holdsOrigin);
  }

  accept({ low, high }: Region): void {
    this.tally.count += this.vectorsIn(low, high);
    this.draw(low, high, 0, 0);
  }

  private draw(low: Point, high: Point, axis: number, hash: number): void {
    const { drawn, tally } = this;
    const hashes = this.hashes[axis];
    for (let position = low[axis]; position <= high[axis]; position++) {
      drawn[axis] = position;
      const next = (hash + hashes[position]) | 0;
      if (axis + 1 < low.length) this.draw(low, high, axis + 1, next);
      else if (mix(next) <= tally.bar) tally.keep(mix(next), [...drawn]);
    }
  }

  finds(): Finds {
    return this.tally.finish();
  }

  vectorsOf({ sample }: Finds): number[][] {
    // Points take turns, so that those with many vectors do not crowd out the rest.
    const kept: number[][] = [];
    let sources = sample.map(({ point }) => vectorsAt(this.problem, point, 0, []));
    while (sources.length > 0 && kept.length < KEPT_VECTORS) {
      sources = sources.filter((source) => {
        const next = source.next();
        if (!next.done && next.value.some(Boolean)) kept.push(next.value);
        return !next.done;
      });
    }
    return kept;
  }
}

/** Every way to share a point's positions among the measures of each axis, the most even first. */
function* vectorsAt(
  problem: Problem,
  remaining: Point,
  measure: number,
  vector: number[],
): Generator<number[], void, void> {
  const axis = problem.axes.findIndex(({ measures }) => measures.includes(measure));
  if (axis < 0) {
    yield vector;
    return;
  }
  const { levels } = problem;
  const later = problem.axes[axis].measures.filter((other) => other > measure).length;
  const even = remaining[axis] / (later + 1);
  const choices = range(levels.count)
    .filter(
      (level) => level <= remaining[axis] && remaining[axis] - level <= later * (levels.count - 1),
    )
    .sort((a, b) => Math.abs(a - even) - Math.abs(b - even));
  for (const level of choices) {
    const rest = remaining.with(axis, remaining[axis] - level);
    yield* vectorsAt(problem, rest, measure + 1, [...vector, weightAt(levels, level)]);
  }
}
