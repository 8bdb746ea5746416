import { csvOf } from '../../base/text/csv.ts';
import type { ConditionScore, Evaluation, Quality } from './evaluate.ts';

/** Okabe and Ito's, which colour-blind readers can tell apart. */
const COLOURS = {
  'AMI iterated': '#0072b2',
  'AMI control': '#56b4e9',
  'MI iterated': '#d55e00',
  'MI control': '#e69f00',
};
const GROUPS = ['domain', 'general'] as const;

/** An evaluation's files by name: its tables, and the paper's Figures 2 and 3. */
export async function evaluationFiles({ scores, agreement }: Evaluation) {
  const cellsOf = ({ lrap, precision }: Quality) => [
    lrap,
    precision?.value,
    precision?.low,
    precision?.high,
  ];
  const namesOf = (group: string) =>
    ['lrap', 'precision', 'precision_low', 'precision_high'].map((name) => `${group}_${name}`);
  const files: Record<string, Iterable<Uint8Array>> = {
    'evaluation.csv': csvOf(
      ['condition', 'labelled', ...GROUPS.flatMap(namesOf), 'distance'],
      scores.map((score) => [
        score.condition,
        score.labelled,
        ...GROUPS.flatMap((group) => cellsOf(score[group])),
        score.distance,
      ]),
    ),
  };
  if (agreement.pairs.length > 0) {
    files['agreement.csv'] = csvOf(
      ['first', 'second', 'shared', 'agreed', 'kappa', 'alpha_of_all'],
      agreement.pairs.map(({ sheets, shared, agreed, kappa }) => [
        ...sheets,
        shared,
        agreed,
        kappa,
        agreement.alpha,
      ]),
    );
  }
  if (scores.some(({ setting }) => setting)) {
    const lraps = GROUPS.map((group) => (score: ConditionScore) => score[group].lrap);
    files['lrap.svg'] = [
      await drawByRound(scores, 'LRAP (solid: domain; dashed: domain or general)', lraps),
    ];
    files['distance.svg'] = [
      await drawByRound(scores, 'Edit distance to the intended term', [(score) => score.distance]),
    ];
  }
  return files;
}

/** A line for each measure and its control. The lines of a second figure are dashed. */
async function drawByRound(
  scores: ConditionScore[],
  label: string,
  figures: ((score: ConditionScore) => number | undefined)[],
): Promise<Buffer> {
  const { Plot, chartSvg } = await import('../../base/plot.ts');
  const points = scores.flatMap((score) => {
    if (!score.setting) return [];
    const { measure, iterated, round } = score.setting;
    return [
      { score, round, series: `${measure.toUpperCase()} ${iterated ? 'iterated' : 'control'}` },
    ];
  });
  const lines = figures.flatMap((figure, i) => {
    const place = { x: 'round', y: ({ score }: (typeof points)[number]) => figure(score) };
    return [
      Plot.line(points, { ...place, stroke: 'series', strokeDasharray: i > 0 ? '5 4' : undefined }),
      Plot.dot(points, { ...place, fill: 'series', r: 2.5 }),
    ];
  });
  const legend = [...new Set(points.map(({ series }) => series))].map((series, i) =>
    Plot.text([series], {
      frameAnchor: 'top-right',
      textAnchor: 'start',
      dx: 12,
      dy: 18 * i,
      fill: () => series,
    }),
  );
  const svg = chartSvg({
    width: 720,
    height: 400,
    marginRight: 100,
    marginBottom: 40,
    ariaLabel: `${label}, by round`,
    x: { label: 'Round', type: 'point' },
    y: { label, grid: true, zero: true, nice: true },
    color: { domain: Object.keys(COLOURS), range: Object.values(COLOURS) },
    marks: [...lines, ...legend],
  });
  return Buffer.from(svg);
}
