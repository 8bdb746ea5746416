import { kthLargest } from '../../base/arrays/select.ts';
import { longestSide, type Population, type Region } from './population.ts';
import type { Point, Problem } from './problem.ts';
import { endOf, RivalStack, type Rivals } from './rivals.ts';
import { AXES, scoreRows } from './row-scores.ts';
import { RowTree } from './row-tree.ts';
import { SampledGrid } from './sampled-grid.ts';
import { addFinds, compareVectors, KEPT_VECTORS, type Finds } from './tally.ts';
import { WholeGrid } from './whole-grid.ts';

/** With more incorrect rows than this in play, it pays to ask first whether a box has any find. */
const MANY_RIVALS = 500;

export interface SearchOptions {
  seed: number;
  /** The share of the grid to sample. Without it, all is searched. */
  sample?: number;
  partitions: number;
}

/** A partition's best number of correct rows in the top, and the vectors that reach it. */
export interface PartitionResult extends Finds {
  best: number;
  work: number;
}

const populationOf = (problem: Problem, { seed, sample }: SearchOptions): Population =>
  sample === undefined ? new WholeGrid(problem, seed) : new SampledGrid(problem, seed, sample);

export function searchPartition(
  problem: Problem,
  options: SearchOptions,
  partition: number,
): PartitionResult {
  const population = populationOf(problem, options);
  const regions = population.regions(partition, options.partitions);
  const search = new Search(problem, population);
  let best = 0;
  for (const region of regions) while (best < problem.top && search.finds(region, best + 1)) best++;
  for (const region of regions) {
    if (options.sample === undefined) search.count(region, search.everyRow(best), best);
    else search.forEachFind(region, best, (one) => (population.accept(one), false));
  }
  return { best, work: search.work, ...population.finds() };
}

/** The best score of all, how many vectors reach it, and those that are kept, in descending order. */
export function mergePartitions(
  problem: Problem,
  options: SearchOptions,
  results: PartitionResult[],
) {
  const best = results.reduce((most, result) => Math.max(most, result.best), 0);
  const finds = addFinds(results.filter((result) => result.best === best));
  const vectors = populationOf(problem, options).vectorsOf(finds).slice(0, KEPT_VECTORS);
  return { best, count: finds.count, vectors: vectors.sort((a, b) => compareVectors(b, a)) };
}

/**
 * Branch and bound over boxes of weights. Where weights nearly cancel, almost any row could lead,
 * and the lists of rivals stay long. But there a few incorrect rows, the witnesses, defeat every
 * vector. So a box is first tried against the witnesses alone, which can only flatter it. A vector
 * that passes is checked against all rivals, and the rows that defeat it become witnesses too.
 */
class Search {
  private readonly stack: RivalStack;
  private readonly tree: RowTree;
  private readonly weights: Float64Array;
  private readonly correctScores: Float64Array;
  private readonly witnesses: number[] = [];
  private readonly isWitness: Uint8Array;
  /** The last vector that truly passed. A box that holds it needs no asking. */
  private lastFind?: { point: Point; score: number };

  constructor(
    private readonly problem: Problem,
    private readonly population: Population,
  ) {
    this.stack = new RivalStack(problem);
    this.stack.put(0, problem.correct);
    this.stack.put(problem.correct.length, problem.incorrect);
    this.tree = new RowTree(problem);
    this.weights = new Float64Array(AXES);
    this.correctScores = new Float64Array(problem.correct.length);
    this.isWitness = new Uint8Array(problem.correct.length + problem.incorrect.length);
  }

  get work(): number {
    return this.stack.work + this.tree.work;
  }

  /** The rivals of a vector that is to have `score` correct rows in its top. */
  everyRow(score: number): Rivals {
    const { correct, incorrect, top } = this.problem;
    return {
      start: 0,
      correct: correct.length,
      incorrect: incorrect.length,
      s: score,
      k: top - score + 1,
      axis: 0,
    };
  }

  /** Accepts what passes in a region, a box at a time. */
  count(region: Region, outer: Rivals, score: number): void {
    const { population, stack } = this;
    if (outer.incorrect > MANY_RIVALS && !this.finds(region, score, endOf(outer))) return;
    const rivals = stack.narrow(outer, region, false);
    if (rivals === false) return;
    if (rivals === true) population.accept(region);
    else if (!population.isSmall(region))
      for (const half of population.halve(region, rivals.axis)) this.count(half, rivals, score);
    else if (rivals.k > 0)
      population.forEachPassing(region, rivals, stack, (one) => (population.accept(one), false));
  }

  finds(region: Region, score: number, stackTop?: number): boolean {
    const { low, high } = region;
    const { lastFind } = this;
    if (
      lastFind?.score === score &&
      lastFind.point.every((at, axis) => at >= low[axis] && at <= high[axis])
    )
      return true;
    return this.forEachFind(region, score, () => true, stackTop);
  }

  /** Calls `visit` with each vector that passes until it returns true, and returns whether it did. */
  forEachFind(
    region: Region,
    score: number,
    visit: (one: Region) => boolean,
    stackTop = endOf(this.everyRow(0)),
  ): boolean {
    const { population, stack, witnesses } = this;
    const check = (one: Region) => {
      const point = population.pointOf(one);
      return point !== undefined && this.survives(point, score) && visit(one);
    };
    // `few` is at the top of the stack, and has taken account of the first `few.seen` witnesses.
    const probe = (box: Region, few: Rivals & { seen: number }): boolean => {
      if (few.seen < witnesses.length) {
        stack.put(endOf(few), witnesses.slice(few.seen));
        few.incorrect += witnesses.length - few.seen;
        few.seen = witnesses.length;
      }
      const narrowed = stack.narrow(few, box, true);
      if (narrowed === false || (narrowed !== true && narrowed.k <= 0)) return false;
      const rivals = narrowed === true ? few : Object.assign(narrowed, { seen: few.seen });
      if (!population.isSmall(box)) {
        return population
          .halve(box, narrowed === true ? longestSide(box) : rivals.axis)
          .some((half) => probe(half, rivals));
      }
      let stopped = false;
      population.forEachPassing(box, rivals, stack, (one) => (stopped = check(one)));
      return stopped;
    };
    stack.put(stackTop, this.problem.correct);
    return probe(region, { ...this.everyRow(score), start: stackTop, incorrect: 0, seen: 0 });
  }

  /** Tries one vector against every row. The rows that defeat it become witnesses. */
  private survives(point: Point, score: number): boolean {
    const { problem, weights, correctScores } = this;
    const needed = problem.top - score + 1;
    problem.weighCentre(point, point, weights);
    scoreRows(
      { ranks: problem.rows, list: problem.correct, start: 0, size: correctScores.length },
      weights,
      correctScores,
    );
    this.stack.work += correctScores.length;
    const bar = score === 0 ? Infinity : kthLargest(correctScores, 0, correctScores.length, score);
    const leaders = this.tree.leadersAbove(weights, bar, needed);
    if (leaders.length < needed) this.lastFind = { point: point.slice(), score };
    else {
      this.witnesses.push(...leaders.filter((row) => !this.isWitness[row]));
      for (const row of leaders) this.isWitness[row] = 1;
    }
    return leaders.length < needed;
  }
}
