/** Scores a pair seen `o` times, of words seen `fa` and `fb` times among `n` words. */
export type PairMeasure = (o: number, fa: number, fb: number, n: number) => number;

const over = (numerator: number, denominator: number) =>
  denominator === 0 ? 0 : numerator / denominator;

const mi: PairMeasure = (o, fa, fb, n) => Math.log2((o * n) / (fa * fb));
const dice: PairMeasure = (o, fa, fb) => (2 * o) / (fa + fb);

/** Paper 1's eight measures, by column name. */
export const MEASURES = {
  mi,
  mi3: (o, fa, fb, n) => mi(o * o * o, fa, fb, n),
  mi_log_f: (o, fa, fb, n) => mi(o, fa, fb, n) * Math.log(o + 1),
  t: (o, fa, fb, n) => (o - (fa * fb) / n) / Math.sqrt(o),
  dice,
  log_dice: (o, fa, fb, n) => 14 + Math.log2(dice(o, fa, fb, n)),
  delta_p_1_2: (o, fa, fb, n) => o / fb - over(fa - o, n - fb),
  delta_p_2_1: (o, fa, fb, n) => o / fa - over(fb - o, n - fa),
} satisfies Record<string, PairMeasure>;

export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

/** Every measure, in the registry's order. A loop could not inline them, and takes twice as long. */
export function scoreAll(o: number, fa: number, fb: number, n: number, scores: Float64Array): void {
  scores[0] = MEASURES.mi(o, fa, fb, n);
  scores[1] = MEASURES.mi3(o, fa, fb, n);
  scores[2] = MEASURES.mi_log_f(o, fa, fb, n);
  scores[3] = MEASURES.t(o, fa, fb, n);
  scores[4] = MEASURES.dice(o, fa, fb, n);
  scores[5] = MEASURES.log_dice(o, fa, fb, n);
  scores[6] = MEASURES.delta_p_1_2(o, fa, fb, n);
  scores[7] = MEASURES.delta_p_2_1(o, fa, fb, n);
}
