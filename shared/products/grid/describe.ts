import { csvOf } from '../../base/text/csv.ts';
import { counted, grouped, percent } from '../../base/text/wording.ts';
import type { Remarks } from '../results.ts';
import { whoseLabels } from './labels.ts';
import type { GridSummary } from './summary.ts';

export const describeSearch = (summary: GridSummary): string =>
  `${grouped(summary.optimal_count)} of ${counted(summary.vectors, 'weight vector')} ` +
  `${summary.optimal_count === 1 ? 'reaches' : 'reach'} the best training score, ` +
  `${percent(summary.best_score)} by ${whoseLabels(summary)}.`;

export function describeGrid(summaries: GridSummary[]): Remarks {
  const findings = summaries.flatMap((summary) => {
    const name = `Grid${summaries.length > 1 ? ` ${summary.preset}` : ''}`;
    if (summary.too_few) return [`${name}: ${summary.too_few}`];
    return [`${name}: ${describeSearch(summary)}`, ...(summary.verdict ? [summary.verdict] : [])];
  });
  const untested = summaries.find(({ model, too_few }) => !model && !too_few);
  const notes = untested
    ? [
        `Skipped the grid's test: a top ${untested.top} needs more than ${counted(untested.test_pairs, 'test pair')}.`,
      ]
    : [];
  return { findings, notes };
}

function table2Row(summary: GridSummary) {
  const { model, best_single_measure: single, beats_best_single_measure: wins } = summary;
  return {
    preset: summary.preset,
    measures: summary.measures.join(' '),
    top: summary.top,
    low_rank: summary.low_rank,
    step: summary.step,
    vectors: summary.vectors,
    best_score: summary.best_score,
    optimal_count: summary.optimal_count,
    model_best_on_test: model?.best_on_test.well_segmented.mean,
    model_chosen_on_training: model?.chosen_on_training.well_segmented.mean,
    best_single_measure: single,
    best_single_score: single && summary.single_measures?.[single]?.well_segmented.mean,
    combination_wins: wins === undefined ? undefined : Number(wins),
    labels: summary.labels,
    lexicon: summary.lexicon,
    too_few: summary.too_few,
  };
}

/** Paper 1's Table 2. Its "Model" column is `model_best_on_test`. */
export function table2Csv(summaries: GridSummary[]) {
  const rows = summaries.map(table2Row);
  return csvOf(Object.keys(rows[0]), rows.map(Object.values));
}
