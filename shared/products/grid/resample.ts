import { identity, sum } from '../../base/arrays/columns.ts';
import { sortDescending } from '../../base/arrays/radix-sort.ts';
import { seededRandom, shuffle } from '../../base/arrays/random.ts';
import { kthLargest } from '../../base/arrays/select.ts';
import type { GridSettings } from './presets.ts';
import { rankAlong } from './ranks.ts';
import { lowRankBar, type Split } from './table.ts';

/** The test of docs/grid.md: so many resamples, each of this share of the test set. */
const RESAMPLES = 100;
const RESAMPLE_SHARE = 0.9;

/** For each number of pairs from 0 to the top's size, in how many resamples the top had that many. */
export interface Distributions {
  wellSegmented: number[];
  correct: number[];
}

/** The rows of one resample: 90% of them, without replacement. */
export function resampleRows(rows: number, seed: number, resample: number): Uint32Array {
  return shuffle(identity(rows), seededRandom(seed, resample)).subarray(
    0,
    Math.round(RESAMPLE_SHARE * rows),
  );
}

/**
 * Tests weight vectors on resamples of the test pairs. A row's rank in a resample strays only a
 * little from its scaled rank in the whole set, so each vector need look only at its leading rows.
 */
export function testVectors(
  test: Split,
  settings: GridSettings,
  vectors: number[][],
  seed: number,
): Distributions[] {
  const size = test.rows.length;
  const resampler = new Resampler(
    settings.measures.map((name) => test[name]),
    seed,
  );
  const top = Math.min(settings.top, resampler.size);
  const scores = new Float64Array(size);
  const shortlists = vectors.map((vector) => shortlist(resampler, vector, 2 * top + 10, scores));
  const results = vectors.map(() => ({
    wellSegmented: new Array<number>(top + 1).fill(0),
    correct: new Array<number>(top + 1).fill(0),
  }));

  const everyRow = identity(size);
  const leaders = new Leaders(top);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    const ranks = resampler.ranksIn(resample);
    const bars = ranks.map(lowRankBar);
    const isSteady = resampler.isSteady();
    vectors.forEach((vector, i) => {
      const { leading, rows } = shortlists[i];
      const enough = isSteady && countPresent(leading, ranks[0]) >= top;
      let [sound, correct] = [0, 0];
      for (const row of leaders.among(enough ? rows : everyRow, ranks, vector)) {
        if (test.missplit[row]) continue;
        let hits = 0;
        for (let m = 0; m < bars.length; m++) if (ranks[m][row] >= bars[m]) hits++;
        sound++;
        if (hits >= settings.lowRank) correct++;
      }
      results[i].wellSegmented[sound]++;
      results[i].correct[correct]++;
    });
  }
  return results;
}

function countPresent(rows: Uint32Array, ranks: Int32Array): number {
  let present = 0;
  for (let i = 0; i < rows.length; i++) if (ranks[rows[i]] > 0) present++;
  return present;
}

class Resampler {
  readonly size: number;
  /** How far a doubled rank strays, on the whole set's scale, in all but 1 resample in 10,000. */
  readonly drift: number;
  private readonly orders: Uint32Array[];
  private readonly ranks: Int32Array[];

  constructor(
    readonly whole: Int32Array[],
    private readonly seed: number,
  ) {
    this.size = resampleRows(whole[0].length, seed, 0).length;
    this.drift = 1.5 * Math.sqrt(whole[0].length);
    this.orders = whole.map((ranks) =>
      sortDescending(identity(ranks.length), Float64Array.from(ranks)),
    );
    this.ranks = whole.map((ranks) => new Int32Array(ranks.length));
  }

  /** Each measure's doubled ranks within a resample, with 0 for the rows left out. */
  ranksIn(resample: number): Int32Array[] {
    const present = new Uint8Array(this.whole[0].length);
    for (const row of resampleRows(present.length, this.seed, resample)) present[row] = 1;
    const rows = new Uint32Array(this.size + 1);
    this.orders.forEach((order, measure) => {
      for (let i = 0, kept = 0; i < order.length; i++) kept += present[(rows[kept] = order[i])];
      rankAlong(rows.subarray(0, this.size), this.whole[measure], this.ranks[measure].fill(0));
    });
    return this.ranks;
  }

  /** Whether no rank of the last resample strayed further than `drift`. */
  isSteady(): boolean {
    const scale = this.whole[0].length / this.size;
    return this.ranks.every((ranks, measure) => {
      const whole = this.whole[measure];
      for (let row = 0; row < ranks.length; row++)
        if (Math.abs(ranks[row] * scale - whole[row]) > this.drift && ranks[row] > 0) return false;
      return true;
    });
  }
}

function weigh(ranks: Int32Array[], vector: number[], row: number): number {
  let score = 0;
  for (let measure = 0; measure < vector.length; measure++)
    score += vector[measure] * ranks[measure][row];
  return score;
}

/** A vector's `count` leading rows, and all the `rows` that could overtake one of them. */
function shortlist(
  { whole, drift }: Resampler,
  vector: number[],
  count: number,
  scores: Float64Array,
) {
  scores.fill(0);
  vector.forEach((weight, measure) => addWeighted(scores, whole[measure], weight));
  const bar = kthLargest(scores, 0, scores.length, Math.min(count, scores.length));
  const least = bar - 1 - 2 * drift * sum(vector.map(Math.abs));
  const near: number[] = [];
  for (let row = 0; row < scores.length; row++) if (scores[row] >= least) near.push(row);
  const rows = Uint32Array.from(near);
  return { leading: rows.filter((row) => scores[row] >= bar).slice(0, count), rows };
}

function addWeighted(scores: Float64Array, ranks: Int32Array, weight: number): void {
  for (let row = 0; row < scores.length; row++) scores[row] += weight * ranks[row];
}

class Leaders {
  private readonly rows: Uint32Array;
  private readonly scores: Float64Array;

  constructor(top: number) {
    this.rows = new Uint32Array(top);
    this.scores = new Float64Array(top);
  }

  /** The best of the candidates that are in the resample. An earlier row wins a tie. */
  among(candidates: Uint32Array, ranks: Int32Array[], vector: number[]): Uint32Array {
    const { rows, scores } = this;
    const last = rows.length - 1;
    scores.fill(-Infinity);
    for (let i = 0; i < candidates.length; i++) {
      const row = candidates[i];
      if (ranks[0][row] === 0) continue;
      const score = weigh(ranks, vector, row);
      if (score <= scores[last]) continue;
      let at = last;
      for (; at > 0 && scores[at - 1] < score; at--) {
        scores[at] = scores[at - 1];
        rows[at] = rows[at - 1];
      }
      scores[at] = score;
      rows[at] = row;
    }
    return rows;
  }
}
