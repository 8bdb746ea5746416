import { moveLowFirst } from '../../base/arrays/select.ts';
import type { Problem } from './problem.ts';
import { scoreRows } from './row-scores.ts';

/** So few rows are scored one by one. It affects only speed. */
const LEAF = 16;

interface Node {
  from: number;
  to: number;
  /** The least and then the greatest rank on each axis. */
  bounds: Float64Array;
  children?: [Node, Node];
}

/**
 * A k-d tree over the incorrect rows, which finds a vector's leaders without scoring them all. It
 * grows as it is asked, and it is only ever asked about the rows at the edges.
 */
export class RowTree {
  work = 0;
  private readonly rows: Uint32Array;
  private readonly root: Node;
  private leaders: { row: number; score: number }[] = [];
  private bar = 0;
  private readonly scores = new Float64Array(LEAF);

  constructor(private readonly problem: Problem) {
    this.rows = problem.incorrect.slice();
    this.root = this.nodeOf(0, this.rows.length);
  }

  /** The best `count` rows that score above `bar`, or as many as there are. */
  leadersAbove(weights: Float64Array, bar: number, count: number): number[] {
    this.leaders = [];
    this.bar = bar;
    if (this.rows.length > 0) this.visit(this.root, weights, count);
    return this.leaders.map(({ row }) => row);
  }

  private visit(node: Node, weights: Float64Array, count: number): void {
    if (node.to - node.from > LEAF) {
      const [a, b] = (node.children ??= this.split(node));
      const [reachA, reachB] = [reachOf(a, weights), reachOf(b, weights)];
      this.work += 2;
      if (Math.max(reachA, reachB) > this.bar) this.visit(reachA > reachB ? a : b, weights, count);
      if (Math.min(reachA, reachB) > this.bar) this.visit(reachA > reachB ? b : a, weights, count);
      return;
    }
    scoreRows(
      { ranks: this.problem.rows, list: this.rows, start: node.from, size: node.to - node.from },
      weights,
      this.scores,
    );
    for (let at = node.from; at < node.to; at++) {
      const score = this.scores[at - node.from];
      if (score <= this.bar) continue;
      const place = this.leaders.findIndex((leader) => leader.score < score);
      this.leaders.splice(place < 0 ? this.leaders.length : place, 0, {
        row: this.rows[at],
        score,
      });
      this.leaders.length = Math.min(this.leaders.length, count);
      if (this.leaders.length === count) this.bar = this.leaders[count - 1].score;
    }
    this.work += node.to - node.from;
  }

  private nodeOf(from: number, to: number): Node {
    const { columns } = this.problem;
    const bounds = new Float64Array(2 * columns.length);
    for (let axis = 0; axis < columns.length; axis++) {
      const ranks = columns[axis];
      let [least, most] = [0x7fffffff, 0];
      for (let at = from; at < to; at++) {
        const rank = ranks[this.rows[at]];
        if (rank < least) least = rank;
        if (rank > most) most = rank;
      }
      bounds[axis] = least;
      bounds[columns.length + axis] = most;
    }
    this.work += to - from;
    return { from, to, bounds };
  }

  /** Halves the widest side. Rows with equal ranks throughout are simply dealt in two. */
  private split({ from, to, bounds }: Node): [Node, Node] {
    const width = bounds.length / 2;
    let axis = 0;
    for (let i = 1; i < width; i++)
      if (bounds[width + i] - bounds[i] > bounds[width + axis] - bounds[axis]) axis = i;
    const middle = Math.ceil((bounds[axis] + bounds[width + axis]) / 2);
    let cut = moveLowFirst(this.rows, from, to, this.problem.columns[axis], middle);
    if (cut === from) cut = (from + to) >> 1;
    return [this.nodeOf(from, cut), this.nodeOf(cut, to)];
  }
}

/** No row of the node scores more. The fraction that breaks ties only ever lowers a score. */
function reachOf({ bounds }: Node, weights: Float64Array): number {
  const width = bounds.length >> 1;
  let reach = 0;
  for (let axis = 0; axis < width; axis++)
    reach += weights[axis] * bounds[weights[axis] > 0 ? width + axis : axis];
  return reach;
}
