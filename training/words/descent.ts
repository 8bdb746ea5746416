// Fits a semi-Markov conditional random field, by AdaGrad with dropout.

import { CELLS, PAD, ROOM } from '../../shared/analysis/words/layout.ts';
import { seededRandom, shuffle } from '../../shared/base/arrays/random.ts';
import type { Clause } from './clauses.ts';
import { addExpectations } from './expectations.ts';

const EPOCHS = 14;
const RATE = 0.12;
/** The sums of squares start here, so that one use does not move a weight by the whole rate. */
const DAMPING = 0.3;
const DROPOUT = 0.2;
/** What a clause of another convention counts for. */
const FOREIGN_TRUST = 0.5;
/** Most cells are nearly right, and skipping them saves most of the time. */
const LEAST_SLOPE = 0.002;
/** Room for any row. */
export const WIDTH = 16;

export interface Lesson extends Clause {
  /** Pairs of a cell and what it adds: a parameter, or if negative the complement of a place in the clause's rows. */
  uses: Int32Array;
  /** For each of the clause's rows: its width, and how many and which rows of parameters add up to it. */
  sums: Int32Array;
}

export function descend(lessons: Lesson[], parameters: number): Float32Array {
  const weights = new Float32Array(parameters);
  const squares = new Float32Array(parameters).fill(DAMPING);
  const [odds, slopes] = [new Float64Array(ROOM * CELLS), new Float64Array(ROOM * CELLS)];
  const [rows, rowSlopes] = [new Float64Array(ROOM * WIDTH), new Float64Array(ROOM * WIDTH)];
  const isKept = new Uint8Array(lessons.reduce((most, { sums }) => Math.max(most, sums.length), 0));
  const random = seededRandom(1);

  function forward({ uses, sums, free }: Lesson): void {
    for (let at = 0, row = 0; at < sums.length; row += WIDTH) {
      for (let i = row; i < row + WIDTH; i++) rows[i] = rowSlopes[i] = 0;
      const width = sums[at++];
      for (let count = sums[at++]; count > 0; count--, at++) {
        isKept[at] = Number(random() >= DROPOUT);
        if (isKept[at]) for (let i = 0; i < width; i++) rows[row + i] += weights[sums[at] + i];
      }
    }
    odds.fill(0, 0, (free.length + PAD) * CELLS);
    for (let i = 0; i < uses.length; i += 2)
      odds[uses[i]] += uses[i + 1] < 0 ? rows[~uses[i + 1]] / (1 - DROPOUT) : weights[uses[i + 1]];
    for (let i = PAD * CELLS; i < free.length * CELLS; i++) odds[i] = Math.exp(odds[i]);
  }

  function backward({ uses, sums, free, labelled, convention }: Lesson, rate: number): void {
    const step = (at: number, slope: number) => {
      weights[at] += (rate * slope) / Math.sqrt((squares[at] += slope * slope));
    };
    const trust = convention === 0 ? 1 : FOREIGN_TRUST;
    slopes.fill(0, 0, (free.length + PAD) * CELLS);
    addExpectations(odds, labelled, trust, slopes);
    addExpectations(odds, free, -trust, slopes);
    for (let i = 0; i < uses.length; i += 2) {
      const slope = slopes[uses[i]];
      if (!(Math.abs(slope) > LEAST_SLOPE)) continue;
      if (uses[i + 1] < 0) rowSlopes[~uses[i + 1]] += slope;
      else step(uses[i + 1], slope);
    }
    for (let at = 0, row = 0; at < sums.length; row += WIDTH) {
      const width = sums[at++];
      const count = sums[at++];
      for (let i = 0; i < width; i++) {
        if (rowSlopes[row + i] === 0) continue;
        for (let part = at; part < at + count; part++)
          if (isKept[part]) step(sums[part] + i, rowSlopes[row + i]);
      }
      at += count;
    }
  }

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const lesson of shuffle(lessons, random)) {
      forward(lesson);
      backward(lesson, RATE * Math.min(1, (2 * (EPOCHS - epoch)) / EPOCHS));
    }
  }
  return weights;
}
