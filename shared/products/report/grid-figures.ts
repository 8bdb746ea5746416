import { sum } from '../../base/arrays/columns.ts';
import { percent } from '../../base/text/wording.ts';
import { whoseLabels } from '../grid/labels.ts';
import type { GridSummary, TestFigures } from '../grid/summary.ts';

/** One histogram a ranking: how often its top had each share of well-segmented pairs. */
async function drawDistributions(
  rankings: [string, TestFigures][],
  summary: GridSummary,
): Promise<string> {
  const { top } = summary;
  // A figure can be saved without its caption, so it names the labels itself.
  const share = `Share of the top ${top} that is well segmented, by ${whoseLabels(summary)}`;
  const { Plot, chartSvg } = await import('../../base/plot.ts');
  const named = rankings.map(([name, { well_segmented: figure }]) => ({
    name: `${name}: ${percent(figure.mean)}`,
    ...figure,
  }));
  const bars = named.flatMap(({ name, histogram }) =>
    histogram.flatMap((times, pairs) =>
      times > 0
        ? [{ name, x1: (pairs - 0.45) / top, x2: (pairs + 0.45) / top, y: times / sum(histogram) }]
        : [],
    ),
  );
  return chartSvg({
    width: 720,
    height: 60 + 64 * named.length,
    marginLeft: 190,
    marginBottom: 44,
    ariaLabel: `${share}, over resamples of the test set`,
    x: {
      label: share,
      domain: [-0.5 / top, 1 + 0.5 / top],
      tickFormat: '.0%',
    },
    y: { axis: null, domain: [0, 1] },
    fy: { label: null, domain: named.map(({ name }) => name), padding: 0.15 },
    marks: [
      Plot.rectY(bars, { fy: 'name', x1: 'x1', x2: 'x2', y: 'y', fill: '#7fb0de' }),
      Plot.ruleX(named, { fy: 'name', x: 'mean', stroke: '#b3261e', strokeWidth: 2 }),
      Plot.ruleY([0], { stroke: '#999' }),
    ],
  });
}

/** Paper 1's Figures 2 and 3. Undefined if the test was skipped, or had too few pairs to compare. */
export async function drawGridFigures(summary: GridSummary) {
  if (summary.too_few || !summary.model) return undefined;
  const { model, single_measures: singles = {} } = summary;
  const combinations = {
    'chosen on training': model.chosen_on_training,
    'best on test': model.best_on_test,
    'all kept vectors': model.all_kept,
  };
  return {
    combinations: await drawDistributions(Object.entries(combinations), summary),
    singles: await drawDistributions(Object.entries(singles), summary),
  };
}
