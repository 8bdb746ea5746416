import { withRoom } from '../../base/arrays/columns.ts';
import type { LayerShard } from '../../corpus/layer.ts';
import { PairIndex } from '../../counts/pair-index.ts';
import { CERTAIN } from './cut-judge.ts';

/** A cut this risky may explain why a pair is mis-split. */
export const SUSPECT = Math.round(0.2 * CERTAIN);
/** Words with cuts this risky between them are pieces of one run. */
export const JOINED = CERTAIN / 2;
const MOST_PIECES = 8;

/** Where a pair's own cut lies: just before a run, inside it, or just after it. */
export const enum Place {
  Before,
  Inside,
  After,
}
export const PLACES = 3;

/**
 * Runs of pieces that look like one word. A run is an earlier run, or none (-1), and one more word.
 * A vote says that a run explains a row's occurrences; its weight is the sum of their risks.
 */
export interface Runs {
  parents: Int32Array;
  lastWords: Int32Array;
  /** How often it stood whole, and the lowest risk among its cuts. */
  runCounts: Float64Array;
  weakest: Uint16Array;
  /** A row times `PLACES`, plus a place. */
  voters: Int32Array;
  votedRuns: Int32Array;
  weights: Float64Array;
}

export class SuspectRuns {
  private readonly runs = new PairIndex();
  private readonly votes = new PairIndex();
  private runCounts = new Float64Array(0);
  private weakest = new Uint16Array(0);
  private weights = new Float64Array(0);

  /**
   * Counts a shard's runs, given the risk of the cut before each token. Returns, at each suspect
   * cut, the number of its run plus 1, or 0 if that is too long to be a word.
   */
  find(shard: LayerShard, risks: Uint16Array): Uint32Array {
    const runs = new Uint32Array(risks.length);
    for (let cut = 0; (cut = nextSuspect(risks, cut + 1)) < risks.length;)
      runs[cut] = 1 + this.runAt(cut, shard, risks);
    return runs;
  }

  private runAt(cut: number, { tokens, words }: LayerShard, risks: Uint16Array): number {
    let first = cut - 1;
    let last = cut;
    let weakest = risks[cut];
    while (risks[first] >= JOINED && last - first < MOST_PIECES)
      weakest = Math.min(weakest, risks[first--]);
    while (risks[last + 1] >= JOINED && last - first < MOST_PIECES)
      weakest = Math.min(weakest, risks[++last]);
    if (last - first === MOST_PIECES) return -1;

    let run = -1;
    for (let i = first; i <= last; i++) run = this.extend(run, words[tokens[i]]);
    if (cut === last && risks[cut] >= JOINED) this.count(run, 1, weakest);
    return run;
  }

  /** Lets the row whose middle is this cut vote for the run at the riskiest of its three cuts. */
  voteAt(row: number, cut: number, risks: Uint16Array, runs: Uint32Array): void {
    const outer = risks[cut - 1] > risks[cut + 1] ? cut - 1 : cut + 1;
    const worst = risks[cut] >= Math.min(JOINED, risks[outer]) ? cut : outer;
    if (risks[worst] < SUSPECT || runs[worst] === 0) return;
    const place = worst === cut ? Place.Inside : worst > cut ? Place.Before : Place.After;
    this.vote(row * PLACES + place, runs[worst] - 1, risks[worst]);
  }

  /** Adds another reader's runs, and its votes for the rows that need a repair. */
  absorb(other: Runs, needsRepair: Uint8Array): void {
    const own = new Int32Array(other.parents.length);
    for (let run = 0; run < own.length; run++) {
      const parent = other.parents[run];
      own[run] = this.extend(parent < 0 ? -1 : own[parent], other.lastWords[run]);
      if (other.runCounts[run] > 0) this.count(own[run], other.runCounts[run], other.weakest[run]);
    }
    for (let i = 0; i < other.voters.length; i++) {
      if (needsRepair[Math.floor(other.voters[i] / PLACES)])
        this.vote(other.voters[i], own[other.votedRuns[i]], other.weights[i]);
    }
  }

  private extend(run: number, word: number): number {
    const longer = this.runs.add(run, word);
    if (longer === this.runCounts.length) {
      this.runCounts = withRoom(this.runCounts, longer + 1);
      this.weakest = withRoom(this.weakest, longer + 1);
    }
    return longer;
  }

  private count(run: number, times: number, weakest: number): void {
    this.runCounts[run] += times;
    this.weakest[run] = weakest;
  }

  private vote(voter: number, run: number, weight: number): void {
    const vote = this.votes.add(voter, run);
    if (vote === this.weights.length) this.weights = withRoom(this.weights, vote + 1);
    this.weights[vote] += weight;
  }

  finish(): Runs {
    const { runs, votes } = this;
    return {
      parents: runs.firsts.subarray(0, runs.size),
      lastWords: runs.seconds.subarray(0, runs.size),
      runCounts: this.runCounts.subarray(0, runs.size),
      weakest: this.weakest.subarray(0, runs.size),
      voters: votes.firsts.subarray(0, votes.size),
      votedRuns: votes.seconds.subarray(0, votes.size),
      weights: this.weights.subarray(0, votes.size),
    };
  }
}

/** The runs of several readers, with their votes for the rows that need a repair. */
export async function joinRuns(
  parts: AsyncIterable<Runs> | Iterable<Runs>,
  needsRepair: Uint8Array,
): Promise<Runs> {
  const runs = new SuspectRuns();
  for await (const part of parts) runs.absorb(part, needsRepair);
  return runs.finish();
}

function nextSuspect(risks: Uint16Array, cut: number): number {
  while (cut < risks.length && risks[cut] < SUSPECT) cut++;
  return cut;
}

/** A run's words, in order. */
export function piecesOf({ parents, lastWords }: Runs, run: number): number[] {
  const pieces: number[] = [];
  for (; run >= 0; run = parents[run]) pieces.push(lastWords[run]);
  return pieces.reverse();
}
