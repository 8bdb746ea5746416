import { describeRow } from '../../shared/products/missplits/pair-features.ts';
import { Features, predict, type Weights } from '../../shared/products/missplits/perceptron.ts';
import { THRESHOLD } from '../../shared/products/missplits/verdicts.ts';
import { CorpusVectors, type CollocateSide } from '../../shared/products/vectors/corpus-vectors.ts';
import { sumsOf } from '../../training/missplits/examples.ts';
import { exampleOf, type Example } from '../../training/missplits/fit.ts';
import { recutters } from '../../training/missplits/segmenters.ts';
import { Study } from '../../training/missplits/study.ts';
import { fitRows, silverTruth } from '../../training/missplits/training.ts';
import { auc, f1, type Scored } from '../classification.ts';
import { printHeading, printRow } from '../harness.ts';
import { heldOutTreebanks } from '../held-out.ts';

const FELLOWS = 20;

/** Paper 1's hypothesis as a number: a collocate's mean cosine with its node word's commonest others. */
function cohesionOf({ table }: Study): (row: number, side: CollocateSide) => number {
  const vectors = new CorpusVectors(table);
  const { pairs } = table;
  return (row, side) => {
    const node = pairs[side === 'right' ? 'left' : 'right'][row];
    const similarity = vectors.similarityBeside(node, side);
    const fellows = vectors
      .rowsOf(node, side)
      .filter((other) => other !== row)
      .sort((a, b) => pairs.count[b] - pairs.count[a])
      .subarray(0, FELLOWS);
    const cosines = Array.from(
      fellows,
      (other) => similarity(pairs[side][row], pairs[side][other]) ?? 0,
    );
    return cosines.reduce((a, b) => a + b, 0) / Math.max(1, cosines.length);
  };
}

function examplesOf(study: Study, cuts: Weights) {
  const [sums, cohesion, features] = [sumsOf(study, cuts), cohesionOf(study), new Features()];
  return study.hanRows().map((row) => {
    const label = Number(study.isMissplit(row));
    const [left, right] = [cohesion(row, 'left'), cohesion(row, 'right')];
    describeRow(features, study.table, sums, row);
    const without = exampleOf(features, label, 1);
    for (const value of [left, right]) features.put(5 * value);
    return { without, with: exampleOf(features, label, 1), cohesion: left + right };
  });
}

/** Each half is judged by a pair model that was fitted on the other. */
const crossValidated = (examples: Example[]): Scored[] =>
  [0, 1].flatMap((half) => {
    const weights = fitRows(examples.filter((_, i) => i % 2 !== half));
    const tested = examples.filter((_, i) => i % 2 === half);
    return tested.map((example): Scored => [predict(weights, example), example.label === 1]);
  });

export function vectorAblation(): void {
  const banks = heldOutTreebanks();
  const { taiwan, taiwanHmm } = recutters();
  const forum = silverTruth('forum');
  const sets = {
    treebanks: banks.flatMap(({ gold, model }) =>
      [taiwan, taiwanHmm].flatMap((recut) => examplesOf(new Study(gold, recut(gold)), model.cuts)),
    ),
    'PTT, model-labelled': examplesOf(new Study(forum, taiwanHmm(forum)), banks[0].model.cuts),
  };
  printHeading('pairs', 'AUC of low similarity alone', 'AUC, F1 without it', 'with it');
  for (const [name, rows] of Object.entries(sets)) {
    const alone = auc(rows.map(({ cohesion, without }) => [-cohesion, without.label === 1]));
    const figures = (['without', 'with'] as const).map((variant) => {
      const items = crossValidated(rows.map((row) => row[variant]));
      return `${auc(items).toFixed(3)}, ${f1(items, THRESHOLD).toFixed(3)}`;
    });
    printRow(name, alone.toFixed(3), ...figures);
  }
}
