import { build } from '../../base/packaged.ts';
import { counted, grouped } from '../../base/text/wording.ts';
import type { ReadSettings } from '../../corpus/read-shard.ts';
import type { Totals } from '../../corpus/tokens.ts';
import { whoseLabels } from '../grid/labels.ts';
import type { GridSummary } from '../grid/summary.ts';
import { THRESHOLD } from '../missplits/verdicts.ts';

export interface Settings {
  totals: Totals;
  script: ReadSettings['script'];
  /** Of the raw text, if there was any. */
  segmenter?: { learned: boolean; userDictionary: boolean };
  minCount: number;
  seed: number;
  grids: GridSummary[];
  iterations: { measure: string; rounds: number }[];
  threshold?: number;
  glossary: boolean;
  command: string;
}

function gridSentences(grid: GridSummary, seed: number): string {
  const { measures, step, vectors, sample, top, low_rank, model } = grid;
  return (
    `Following Liao and Hsieh (2020), the percentile ranks of ${measures.join(', ')} were combined with weights from −1 to 1 in steps of ${step}. ` +
    `${sample ? 'A sample of' : 'All'} ${grouped(vectors)} weight vectors were scored on the top ${top} training pairs (low-rank number ${low_rank}), by ${whoseLabels(grid)}.` +
    (model ? ` The best were tested on 100 resamples of the other pairs (seed ${seed}).` : '')
  );
}

/** The run's settings, as a paragraph for a paper. */
export function methodsParagraph({
  totals,
  segmenter,
  minCount,
  seed,
  grids,
  iterations,
  threshold,
  glossary,
}: Settings): string {
  return [
    `The corpus (${counted(totals.documents, 'document')}, ${counted(totals.clauses, 'clause')}, ${counted(totals.words, 'word')}) was analysed with dapei ${build().version}.`,
    segmenter
      ? `Words were cut by its analyser, after the Academia Sinica standard${segmenter.learned ? ', with the words that it had learned from the corpus' : ''}${segmenter.userDictionary ? ', and a user dictionary' : ''}.`
      : 'The text was already segmented.',
    `Adjacent words within a clause were counted, and pairs seen at least ${counted(minCount, 'time')} were scored by eight association measures.`,
    `A pair was judged mis-split if the detector gave it a probability of ${THRESHOLD} or more.`,
    ...grids.filter(({ too_few }) => !too_few).map((grid) => gridSentences(grid, seed)),
    ...iterations.map(
      ({ measure, rounds }) =>
        `Following Huang and Shao (2024), strong pairs were merged by ${measure.toUpperCase()} for ${counted(rounds, 'round')}, at ${threshold === undefined ? 'the elbow of each round’s curve' : `a threshold of ${threshold}`}.`,
    ),
    glossary
      ? 'Terms were ranked by cohesion, freedom of their neighbours, nesting and spread over distinct clauses.'
      : '',
  ]
    .join(' ')
    .trim();
}
