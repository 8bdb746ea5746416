import type { Features } from './features.ts';

/** Weights, scores and margins count in natural logarithms of the odds, times this. */
export const SCALE = 32;
/** A stored weight is a byte, this much above its value. */
export const WEIGHT_BIAS = 128;

/** Picks one of up to twenty choices from clues. The trainer's learns as it picks. */
export abstract class Chooser {
  /** The second-best choice of the last pick, and how far behind it was. */
  runnerUp = 0;
  margin = 0;
  protected readonly scores = new Int32Array(20);

  /** One of the first `count` choices, for the word `at`. */
  abstract choose(clues: Int32Array, count: number, at: number): number;

  /** The earlier choice wins a tie. */
  protected best(count: number): number {
    const { scores } = this;
    // Each score carries its choice in its last bits, and the top two are kept without a branch.
    let top = -0x20000000;
    let next = top;
    for (let choice = 0; choice < count; choice++) {
      const ranked = (scores[choice] << 5) | (31 - choice);
      const rise = (ranked - top) & ((top - ranked) >> 31);
      const lower = ranked - rise;
      top += rise;
      next += (lower - next) & ((next - lower) >> 31);
    }
    this.runnerUp = 31 - (next & 31);
    this.margin = (top >> 5) - (next >> 5);
    return 31 - (top & 31);
  }
}

const LANE = 1 << 13;

/** Each four weights as the 13-bit digits of one integer below 2^52, which a double holds exactly. */
export function packWeights(bytes: Uint8Array): Float64Array {
  const packed = new Float64Array(bytes.length / 4);
  for (let at = bytes.length - 1; at >= 0; at--)
    packed[at >> 2] = packed[at >> 2] * LANE + bytes[at];
  return packed;
}

/**
 * A choice's score is the sum of its weights in the features' rows. One addition adds four weights,
 * and no digit carries, since there are at most 32 features.
 */
export class TrainedChooser extends Chooser {
  constructor(
    private readonly features: Features,
    private readonly packed: Float64Array,
  ) {
    super();
  }

  choose(clues: Int32Array, count: number): number {
    const { packed, features } = this;
    const rows = features.find(clues);
    const width = features.choices >> 2;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    let e = 0;
    for (let i = 0; i < rows.length; i++) {
      const at = Math.imul(rows[i], width);
      a += packed[at];
      b += packed[at + 1];
      c += packed[at + 2];
      d += packed[at + 3];
      if (width > 4) e += packed[at + 4];
    }
    this.unpack(0, a);
    this.unpack(4, b);
    this.unpack(8, c);
    this.unpack(12, d);
    this.unpack(16, e);
    return this.best(count);
  }

  private unpack(at: number, sums: number): void {
    const { scores } = this;
    const high = (sums / 0x4000000) | 0;
    const low = (sums - high * 0x4000000) | 0;
    scores[at] = low & 0x1fff;
    scores[at + 1] = low >> 13;
    scores[at + 2] = high & 0x1fff;
    scores[at + 3] = high >> 13;
  }
}
