import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { range, sum } from '../../shared/base/arrays/columns.ts';
import { grouped, percent } from '../../shared/base/text/wording.ts';
import { PRESET_NAMES, PRESETS } from '../../shared/products/grid/presets.ts';
import { Problem } from '../../shared/products/grid/problem.ts';
import { searchPartition } from '../../shared/products/grid/search.ts';
import type { GridSummary } from '../../shared/products/grid/summary.ts';
import { levelsOf } from '../../shared/products/grid/weights.ts';
import type { RunRecord } from '../../shared/run/run-folder.ts';
import { CACHE, JUDGMENTS, MATERIAL, time } from '../../training/workshop.ts';
import { dapei, peer, printHeading, printRow, times } from '../harness.ts';
import { generatedCorpus, segmentedJudgments } from '../inputs.ts';

const LABELLINGS = {
  detector: [],
  lexicon: ['--lexicon', `${MATERIAL}/reference/moe-headwords.txt`],
};
/** So many copies of the judgments give a table of about the paper's 334,686 pairs. */
const PAPER_SIZED = 3.6;
const readJson = <T>(path: string) => JSON.parse(readFileSync(path, 'utf8')) as T;
const readCsv = (path: string) =>
  parse<Record<string, string>>(readFileSync(path), { bom: true, columns: true });
const freshFolder = () => `${CACHE}/grid-${Date.now()}`;

/** Runs one experiment in a folder that already has the counts. */
function experiment(corpus: string, out: string, ...flags: string[]) {
  time(dapei('run', corpus, '--only', 'grid', '--out', out, ...flags));
  const summary = readJson<GridSummary>(`${out}/grid/summary.json`);
  const { details, timings } = readJson<RunRecord>(`${out}/run.json`);
  const search = (details.grid as Record<string, { seconds: number }>)[summary.preset];
  return { summary, stage: timings.grid, search: search.seconds };
}

export function grid(): void {
  printHeading(
    'table',
    'search',
    'vectors',
    'search, on one core',
    'whole stage',
    'NumPy, vectors a second',
    'speed-up of the search',
    'of the stage',
  );
  for (const [name, corpus] of [
    ['judgments', segmentedJudgments()],
    ['generated', generatedCorpus(PAPER_SIZED)],
  ]) {
    const out = freshFolder();
    const runs = {
      'preset 1-4': experiment(corpus, out, '--grid-preset', '1-4'),
      'preset 2-3, sampled': experiment(
        corpus,
        out,
        '--grid-preset',
        '2-3',
        '--grid-sample',
        '0.0001',
      ),
      'preset 2-3, whole': experiment(corpus, out, '--grid-preset', '2-3'),
    };
    const { train_pairs: rows, test_pairs } = runs['preset 1-4'].summary;
    const numpy = Number(time(peer('python', 'numpy_grid.py', `${rows}`)).output);
    for (const [what, { summary, stage, search }] of Object.entries(runs)) {
      const cells = [
        grouped(summary.vectors),
        `${search.toFixed(2)} s`,
        `${stage.toFixed(2)} s`,
        grouped(numpy),
      ];
      printRow(
        `${name}, ${grouped(rows + test_pairs)} pairs`,
        what,
        ...cells,
        times(summary.vectors / search / numpy),
        times(summary.vectors / stage / numpy),
      );
    }
    time(['rm', '-r', out]);
  }
}

/** How evenly the whole grid falls to a thousand workers. */
export function balance(): void {
  const out = freshFolder();
  experiment(segmentedJudgments(), out, '--grid-preset', '2-3', '--grid-step', '1');
  const rows = readCsv(`${out}/grid/table.csv`).filter(({ split }) => split === 'train');
  const { measures, step, top } = PRESETS['2-3'];
  const ranks = measures.map((name) => Int32Array.from(rows, (row) => Number(row[name])));
  const problem = new Problem(
    ranks,
    Uint8Array.from(rows, (row) => Number(row.correct)),
    levelsOf(step),
    top,
  );
  const search = (partition: number) => {
    const started = performance.now();
    const { work } = searchPartition(problem, { seed: 0, partitions: 1000 }, partition);
    return { work, seconds: (performance.now() - started) / 1000 };
  };
  search(0); // Otherwise the first would pay for compiling the code.
  const parts = range(1000).map(search);
  const spread = (values: number[]) => times((values.length * Math.max(...values)) / sum(values));
  const seconds = parts.map((part) => part.seconds);
  printHeading(
    'partitions',
    'mean time',
    'slowest over the mean',
    'most rows scored over the mean',
  );
  printRow(
    '1,000',
    `${(sum(seconds) / 1000).toFixed(2)} s`,
    spread(seconds),
    spread(parts.map((part) => part.work)),
  );
  time(['rm', '-r', out]);
}

function table2Cells(summary: GridSummary): string[] {
  const counts = [
    `${summary.correct_pairs}`,
    `${summary.top_pairs_missplit} of ${summary.top_pairs}`,
  ];
  if (summary.too_few) return [...counts, 'too few'];
  const { model, best_single_measure: single, single_measures: singles } = summary;
  const [best, chosen, alone] = [
    model?.best_on_test,
    model?.chosen_on_training,
    single && singles?.[single],
  ].map((figures) => (figures ? percent(figures.well_segmented.mean) : ''));
  return [
    ...counts,
    percent(summary.best_score),
    grouped(summary.optimal_count),
    best,
    chosen,
    `${alone} (${single})`,
  ];
}

/** Paper 1's Table 2, from the whole grid, under each labelling. */
export function table2(): void {
  for (const [name, corpus] of [
    ['PTT', `${MATERIAL}/corpora/ptt.txt.gz`],
    ['judgments', JUDGMENTS],
  ]) {
    const out = freshFolder();
    for (const [labels, flags] of Object.entries(LABELLINGS)) {
      time(dapei('run', corpus, '--only', 'grid', '--grid-preset', 'all', '--out', out, ...flags));
      printHeading(
        `${name}, ${labels}`,
        'correct pairs',
        'top pairs mis-split',
        'best score',
        'optimal vectors',
        'best on test',
        'chosen on training',
        'best single measure',
      );
      for (const preset of PRESET_NAMES)
        printRow(preset, ...table2Cells(readJson(`${out}/grid/${preset}/summary.json`)));
    }
    time(['rm', '-r', out]);
  }
}
