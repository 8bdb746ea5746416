import { concatTables, gatherTable, indexesWhere } from '../../base/arrays/columns.ts';
import type { Pairs } from '../../counts/sum-pairs.ts';

/** What is known of the words beside each word. Every pair counts, whatever `--min-count` is. */
export interface Neighbours extends Pairs {
  /** `FACTS` whole numbers for each side of each word. */
  sides: Float64Array;
}

export const enum Side {
  Before,
  After,
}

export const enum Fact {
  Variety,
  /** Σ count·ln(count) in units of 1 / `ENTROPY_SCALE`, from which the entropy follows. */
  Concentration,
  TopCount,
}
const FACTS = 3;
export const ENTROPY_SCALE = 64;

export const factsAt = (word: number, side: Side): number => (2 * word + side) * FACTS;

export const LARGE_CORPUS = 2e6;

/** Rarer pairs are not listed, which bounds the list. A larger corpus needs more to tell anything. */
export const leastListed = (corpusWords: number): number =>
  corpusWords < LARGE_CORPUS ? 2 : corpusWords < 2e7 ? 3 : 4 + Math.floor(corpusWords / 1e8);

/** From all the pairs of one partition. */
export function neighboursOf(pairs: Pairs, words: number, corpusWords: number): Neighbours {
  const { left, right, count } = pairs;
  const sides = new Float64Array(factsAt(words, Side.Before));
  const note = (at: number, times: number, concentration: number) => {
    sides[at + Fact.Variety]++;
    sides[at + Fact.Concentration] += concentration;
    sides[at + Fact.TopCount] = Math.max(sides[at + Fact.TopCount], times);
  };
  const least = leastListed(corpusWords);
  const listed = indexesWhere(count.length, (row) => {
    const times = count[row];
    const concentration = times === 1 ? 0 : Math.round(ENTROPY_SCALE * times * Math.log(times));
    note(factsAt(left[row], Side.After), times, concentration);
    note(factsAt(right[row], Side.Before), times, concentration);
    return times >= least;
  });
  return { ...gatherTable(pairs, listed), sides };
}

export async function addNeighbours(parts: AsyncIterable<Neighbours>): Promise<Neighbours> {
  const listed: Pairs[] = [];
  let total: Float64Array | undefined;
  for await (const { sides, ...pairs } of parts) {
    listed.push(concatTables([pairs])); // A copy, so that the part's memory is freed.
    if (total) addSides(total, sides);
    else total = sides;
  }
  return { ...concatTables(listed), sides: total ?? new Float64Array(0) };
}

function addSides(total: Float64Array, part: Float64Array): void {
  for (let at = 0; at < total.length; at += FACTS) {
    total[at + Fact.Variety] += part[at + Fact.Variety];
    total[at + Fact.Concentration] += part[at + Fact.Concentration];
    total[at + Fact.TopCount] = Math.max(total[at + Fact.TopCount], part[at + Fact.TopCount]);
  }
}
