import { withRoom } from '../../base/arrays/columns.ts';
import { Plainness, type CutFeatures } from './cut-features.ts';
import { LARGE_CORPUS, Side } from './neighbours.ts';
import { addHidden, Features, HIDDEN, outputOf, type Weights } from './perceptron.ts';

/** A risk is a probability in units of 1 / `CERTAIN`, so that sums of risks are exact. */
export const RISK_BITS = 14;
export const CERTAIN = 1 << RISK_BITS;
/** The lowest risk of a cut. 0 is kept for the edge of a clause. */
export const SAFE = 1;
const SLIGHT = CERTAIN >> 8;
/** The most that a plain phrase is doubted. Some standards do join them, dates above all. */
const CONVENTIONAL = CERTAIN >> 3;
/** Two words that meet no more than this many times as often as by chance tell nothing. */
const CHANCE = 64;
const NOT_HAN: number = Plainness.NotHan;
const PLAIN_ENOUGH = Plainness.CommonWord + Plainness.FunctionWord;

/** Estimates the risk that the cut between two words falls inside a word. Only Han words are in doubt. */
export class CutJudge {
  readonly words: number;
  private readonly features = new Features();
  private readonly hidden = new Float32Array(HIDDEN);
  /** Each side of a word that has been met has a place in `shares`: its share of the hidden layer. */
  private readonly places: Uint32Array;
  private readonly plainness: Uint8Array;
  private shares = new Float32Array(0);
  private used = HIDDEN;

  constructor(
    private readonly evidence: CutFeatures,
    private readonly weights: Weights,
  ) {
    this.words = evidence.vocabulary.counts.length;
    this.places = new Uint32Array(2 * this.words);
    this.plainness = new Uint8Array(this.words);
  }

  /** `count` is 0 for a pair too rare to be listed. */
  riskOf(left: number, right: number, count: number): number {
    const { evidence, plainness } = this;
    const { corpusWords } = evidence;
    const plain =
      (plainness[left] ||= evidence.plainnessOf(left)) +
      (plainness[right] ||= evidence.plainnessOf(right));
    if (plain > NOT_HAN) return SAFE;
    // Most of a large corpus's distinct pairs are chance meetings of plain words, not worth weighing.
    if (plain >= PLAIN_ENOUGH && corpusWords >= LARGE_CORPUS) {
      const { counts } = evidence.vocabulary;
      if (count * corpusWords <= CHANCE * counts[left] * counts[right]) return SLIGHT;
    }
    return this.weighCut(left, right, count);
  }

  private weighCut(left: number, right: number, count: number): number {
    const { evidence, features, hidden, places, weights } = this;
    const before = places[2 * left + Side.After] || this.weigh(left, Side.After);
    const after = places[2 * right + Side.Before] || this.weigh(right, Side.Before);
    const { shares } = this;
    for (let unit = 0; unit < HIDDEN; unit++)
      hidden[unit] = shares[before + unit] + shares[after + unit];
    evidence.pair(features.restart(), left, right, count);
    addHidden(weights, features, hidden, 0);
    const risk = Math.max(SAFE, Math.round(CERTAIN * outputOf(weights, hidden)));
    return risk > CONVENTIONAL && evidence.phrases.has(left, right) ? CONVENTIONAL : risk;
  }

  private weigh(word: number, side: Side): number {
    const place = (this.places[2 * word + side] = this.used);
    this.shares = withRoom(this.shares, (this.used += HIDDEN));
    this.evidence.word(this.features.restart(), word, side);
    addHidden(this.weights, this.features, this.shares, place);
    return place;
  }
}
