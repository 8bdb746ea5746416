import { seededRandom } from '../../shared/base/arrays/random.ts';
import { addContexts, SUMS } from '../../shared/products/missplits/contexts.ts';
import { leastListed, Side } from '../../shared/products/missplits/neighbours.ts';
import { describeRow } from '../../shared/products/missplits/pair-features.ts';
import { Features, type Weights } from '../../shared/products/missplits/perceptron.ts';
import { exampleOf, type Example } from './fit.ts';
import type { Study } from './study.ts';

/** About `wanted` of a study's distinct cuts. A frequent one is more likely to be drawn. */
export function cutExamples(study: Study, wanted: number): Example[] {
  const { evidence, pairs, counts, falseMiddles } = study;
  const importance = counts.map((count, pair) =>
    study.isHan(pair) ? Math.min(count, 3 + Math.log2(count)) : 0,
  );
  const scale = wanted / importance.reduce((a, b) => a + b);
  const random = seededRandom(pairs.size);
  const least = leastListed(study.table.words);
  const features = new Features();
  return counts.flatMap((count, pair) => {
    const chance = scale * importance[pair];
    if (random() >= chance) return [];
    const [left, right] = [pairs.firsts[pair], pairs.seconds[pair]];
    evidence.word(features.restart(), left, Side.After);
    evidence.word(features, right, Side.Before);
    evidence.pair(features, left, right, count < least ? 0 : count);
    return [exampleOf(features, falseMiddles[pair] / count, Math.max(1, chance))];
  });
}

export function sumsOf(study: Study, cuts: Weights): Float64Array {
  const sums = new Float64Array(SUMS * study.table.size);
  addContexts(sums, study.contexts(cuts));
  return sums;
}

/** About `wanted` of a study's Han rows, as the cut model leaves them. */
export function rowExamples(study: Study, cuts: Weights, wanted: number): Example[] {
  const sums = sumsOf(study, cuts);
  const rows = study.hanRows();
  const random = seededRandom(rows.length);
  const features = new Features();
  return rows
    .filter(() => random() * rows.length < wanted)
    .map((row) => {
      describeRow(features, study.table, sums, row);
      return exampleOf(features, Number(study.isMissplit(row)), 1);
    });
}
