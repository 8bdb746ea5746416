import { stringReader } from '../shared/base/text/strings.ts';
import { MEASURE_NAMES, type MeasureName } from '../shared/counts/measures/pair-measures.ts';
import { doubledRanks } from '../shared/products/grid/ranks.ts';
import { detect } from '../shared/products/missplits/detect.ts';
import { repairedWords, type RepairedWord } from '../shared/products/missplits/repairs.ts';
import type { Recutter } from '../training/missplits/segmenters.ts';
import { Study } from '../training/missplits/study.ts';
import type { HeldOut } from './held-out.ts';

/** A Han pair seen three times or more in one treebank. */
export interface JudgedPair extends Record<MeasureName, number> {
  left: string;
  right: string;
  missplit: boolean;
  probability: number;
  /** Paper 1's best combination: the percentile by MI, plus 0.05 of that by logDice. */
  combination: number;
}

/** Cuts a treebank anew, and runs the detector on it as on a corpus of its own. */
export async function judgeTreebank(
  { gold, model }: HeldOut,
  recut: Recutter,
): Promise<{ pairs: JudgedPair[]; repairs: RepairedWord[] }> {
  const study = new Study(gold, recut(gold));
  const { table } = study;
  const { vocabulary } = study.evidence;
  const contexts = study.contexts(model.cuts);
  const { probabilities } = await detect(table, [contexts], model.pairs);
  const repairs = repairedWords(contexts, vocabulary, table.words);
  const textOf = stringReader(table.vocabulary);
  const scores = MEASURE_NAMES.map((name) => table.scores(name));
  const [byMi, byDice] = [table.scores('mi'), table.scores('log_dice')].map(doubledRanks);
  const pairs = study.hanRows().map((row) => ({
    ...(Object.fromEntries(MEASURE_NAMES.map((name, i) => [name, scores[i][row]])) as Record<
      MeasureName,
      number
    >),
    left: textOf(table.pairs.left[row]),
    right: textOf(table.pairs.right[row]),
    missplit: study.isMissplit(row),
    probability: probabilities[row],
    combination: (byMi[row] + 0.05 * byDice[row]) / (2 * table.size),
  }));
  return { pairs, repairs };
}
