import { Chooser, SCALE, WEIGHT_BIAS } from '../../shared/analysis/chooser.ts';
import type { Features } from '../../shared/analysis/features.ts';
import { seededRandom } from '../../shared/base/arrays/random.ts';

/** The share of features left out of each pick, so that none is relied on alone. */
const DROPOUT = 0.15;
/** What each wrong choice's score is raised by, so that the right one must win by a margin. */
export const HANDICAP = 2;
/** Keeps a weight's first steps in proportion to their gradients. */
const DAMPING = 0.1;
/** A smaller gradient is not worth a step. */
const NEGLIGIBLE = 0.01;

/** Logistic regression by AdaGrad. It learns from each pick, and then makes it. */
export class Learner extends Chooser {
  rate = 0.1;
  handicap = HANDICAP;
  /** A bit for each right choice for a word. With none, nothing is learned. */
  teacher: (at: number, count: number) => number = () => 0;
  /** How often a wrong pick stands, so that what follows a mistake is learned too. */
  exploring = 1;
  /** Labels of other conventions also get rows of their own, which take up the difference. */
  foreign = false;
  private readonly size: number;
  private readonly weights: Float32Array;
  /** The sum of each weight's squared gradients. */
  private readonly squares: Float32Array;
  private readonly active: Int32Array;
  private readonly odds: Float64Array;
  private readonly random = seededRandom(1);

  constructor(private readonly features: Features) {
    super();
    this.size = features.choices << features.rowBits;
    this.weights = new Float32Array(2 * this.size);
    this.squares = new Float32Array(2 * this.size).fill(DAMPING);
    this.active = new Int32Array(2 * features.names.length);
    this.odds = new Float64Array(features.choices);
  }

  choose(clues: Int32Array, count: number, at: number): number {
    const { weights, squares, scores, odds, active, features } = this;
    const rows = features.find(clues);
    let used = 0;
    for (let i = 0; i < rows.length; i++) {
      if (this.random() < DROPOUT) continue;
      active[used++] = rows[i] * features.choices;
      if (this.foreign) active[used++] = rows[i] * features.choices + this.size;
    }

    const rightOnes = this.teacher(at, count);
    let right = -1;
    let all = 0;
    let ofRight = 0;
    for (let choice = 0; choice < count; choice++) {
      let score = 0;
      for (let i = 0; i < used; i++) score += weights[active[i] + choice];
      scores[choice] = SCALE * score;
      const isRight = (rightOnes >> choice) & 1;
      all += odds[choice] = Math.exp(isRight ? score : score + this.handicap);
      if (!isRight) continue;
      ofRight += odds[choice];
      if (right < 0 || odds[choice] > odds[right]) right = choice;
    }
    if (right < 0) return this.best(count);

    for (let choice = 0; choice < count; choice++) {
      const gradient = odds[choice] * (((rightOnes >> choice) & 1) / ofRight - 1 / all);
      if (Math.abs(gradient) < NEGLIGIBLE) continue;
      for (let i = 0; i < used; i++) {
        const cell = active[i] + choice;
        squares[cell] += gradient * gradient;
        weights[cell] += (this.rate * gradient) / Math.sqrt(squares[cell]);
      }
    }
    return this.random() < this.exploring ? this.best(count) : right;
  }

  stored(): Uint8Array {
    const bytes = new Uint8ClampedArray(this.size);
    for (let i = 0; i < bytes.length; i++) bytes[i] = WEIGHT_BIAS + SCALE * this.weights[i];
    return new Uint8Array(bytes.buffer);
  }
}
