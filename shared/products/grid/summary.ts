import { sum } from '../../base/arrays/columns.ts';
import { csvOf } from '../../base/text/csv.ts';
import { percent } from '../../base/text/wording.ts';
import type { MeasureName } from '../../counts/measures/pair-measures.ts';
import type { MeasureWeights } from './combination.ts';
import { whoseLabels, type LabelCounts, type Labeller } from './labels.ts';
import type { Distributions } from './resample.ts';

/** A share of the top, over the resamples. `histogram[i]` resamples had i such pairs. */
export interface Figure {
  mean: number;
  sd: number;
  histogram: number[];
}

export interface TestFigures {
  well_segmented: Figure;
  correct: Figure;
}

export interface TestedVector extends TestFigures {
  weights: MeasureWeights;
}

export interface TestSummary {
  model: { chosen_on_training: TestedVector; best_on_test: TestedVector; all_kept: TestFigures };
  single_measures: Partial<Record<MeasureName, TestFigures>>;
  best_single_measure: MeasureName;
  /** These two are missing if the labels have too few pairs. */
  beats_best_single_measure?: boolean;
  verdict?: string;
}

/** `grid/summary.json`. The test's part is missing if there were too few test pairs. */
export interface GridSummary extends Labeller, LabelCounts, Partial<TestSummary> {
  preset: string;
  measures: MeasureName[];
  step: number;
  top: number;
  low_rank: number;
  sample?: number;
  vectors: number;
  train_pairs: number;
  test_pairs: number;
  /** Why the labels cannot tell rankings apart. If set, it is all that readers are told. */
  too_few?: string;
  best_score: number;
  optimal_count: number;
  chosen_weights: MeasureWeights;
}

function figureOf(histogram: number[]): Figure {
  const top = histogram.length - 1;
  const resamples = sum(histogram);
  const total = sum(histogram.map((times, pairs) => times * pairs));
  const squares = sum(histogram.map((times, pairs) => times * pairs * pairs));
  const scale = resamples * top;
  return {
    mean: total / scale,
    sd: Math.sqrt(resamples * squares - total * total) / scale,
    histogram,
  };
}

export const figuresOf = ({ wellSegmented, correct }: Distributions): TestFigures => ({
  well_segmented: figureOf(wellSegmented),
  correct: figureOf(correct),
});

/** The index of the first vector nearest to the vectors' mean. */
export function mostCentral(vectors: number[][]): number {
  const totals = vectors[0].map((_, i) => sum(vectors.map((vector) => vector[i])));
  const distances = vectors.map((vector) =>
    sum(vector.map((weight, i) => weight * vectors.length - totals[i]).map((gap) => gap * gap)),
  );
  return distances.indexOf(Math.min(...distances));
}

const shareOf = (figures: TestFigures) => figures.well_segmented.mean;
/** The best on the test set first. */
export const rankByTest = <T extends TestFigures>(all: T[]): T[] =>
  all.toSorted((a, b) => shareOf(b) - shareOf(a));

export function summarizeTest(
  grid: GridSummary,
  vectors: TestedVector[],
  chosen: number,
  singles: (TestFigures & { name: MeasureName })[],
): TestSummary {
  const pooled = (name: keyof TestFigures) =>
    vectors[0][name].histogram.map((_, pairs) =>
      sum(vectors.map((vector) => vector[name].histogram[pairs])),
    );
  const all_kept = figuresOf({
    wellSegmented: pooled('well_segmented'),
    correct: pooled('correct'),
  });
  const model = {
    chosen_on_training: vectors[chosen],
    best_on_test: rankByTest(vectors)[0],
    all_kept,
  };
  const [rival] = rankByTest(singles);
  const tested = {
    model,
    single_measures: Object.fromEntries(singles.map(({ name, ...figures }) => [name, figures])),
    best_single_measure: rival.name,
  };
  if (grid.too_few) return tested;

  const beats = shareOf(model.chosen_on_training) > shareOf(rival);
  return {
    ...tested,
    beats_best_single_measure: beats,
    verdict:
      `By ${whoseLabels(grid)}, the combination ${beats ? 'beats' : 'does not beat'} its best component on this corpus: ` +
      `${percent(shareOf(model.chosen_on_training))} of its top ${grid.top} test pairs are well segmented, ` +
      `against ${percent(shareOf(rival))} for ${rival.name} alone.`,
  };
}

export function optimalCsv(
  measures: MeasureName[],
  vectors: (Pick<TestedVector, 'weights'> & Partial<TestFigures>)[],
) {
  const names = [
    ...measures,
    'well_segmented_mean',
    'well_segmented_sd',
    'correct_mean',
    'correct_sd',
  ];
  const rows = vectors.map(({ weights, well_segmented: sound, correct }) => [
    ...measures.map((name) => weights[name]),
    ...[sound?.mean, sound?.sd, correct?.mean, correct?.sd],
  ]);
  return csvOf(names, rows);
}

/** The data behind the paper's Figures 2 and 3. `vector-N` is row N of `optimal.csv`. */
export function distributionsCsv(
  singles: (TestFigures & { name: string })[],
  vectors: TestFigures[],
) {
  const rankings = [
    ...singles,
    ...vectors.map((figures, i) => ({ ...figures, name: `vector-${i + 1}` })),
  ];
  const rows = rankings.flatMap(({ name, well_segmented: { histogram }, correct }) =>
    histogram
      .map((resamples, pairs) => [
        name,
        pairs / (histogram.length - 1),
        resamples,
        correct.histogram[pairs],
      ])
      .filter(([, , sound, right]) => sound || right),
  );
  return csvOf(['ranking', 'share', 'well_segmented', 'correct'], rows);
}
