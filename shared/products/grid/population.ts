import type { Point } from './problem.ts';
import type { Box, Rivals, RivalStack } from './rivals.ts';
import type { Finds } from './tally.ts';

/** A box, and where the population's own record of the vectors in it starts and ends. */
export interface Region extends Box {
  from: number;
  to: number;
}

/** The vectors that a search covers: a whole grid, or a sample of it. */
export interface Population {
  /** One partition's share of them. */
  regions(partition: number, partitions: number): Region[];
  /** Whether a region is better scored vector by vector than halved. */
  isSmall(region: Region): boolean;
  halve(region: Region, axis: number): Region[];
  /** The position of a region of one vector. Undefined if that is only the zero vector. */
  pointOf(one: Region): Point | undefined;
  /** Calls `visit` with each vector that passes, as a region of its own, until it returns true. */
  forEachPassing(
    region: Region,
    rivals: Rivals,
    stack: RivalStack,
    visit: (one: Region) => boolean,
  ): void;
  /** Counts every vector of the region as found. */
  accept(region: Region): void;
  finds(): Finds;
  /** The sample of finds as vectors of whole-number weights, one for each measure. */
  vectorsOf(finds: Finds): number[][];
}

export function halveBox({ low, high }: Box, axis: number): [Box, Box] {
  const middle = (low[axis] + high[axis]) >> 1;
  const [below, above] = [high.slice(), low.slice()];
  below[axis] = middle;
  above[axis] = middle + 1;
  return [
    { low, high: below },
    { low: above, high },
  ];
}

export function longestSide({ low, high }: Box): number {
  let longest = 0;
  for (let axis = 1; axis < low.length; axis++)
    if (high[axis] - low[axis] > high[longest] - low[longest]) longest = axis;
  return longest;
}
