import { sum } from '../../base/arrays/columns.ts';
import { counted } from '../../base/text/wording.ts';
import type { GridSettings } from './presets.ts';
import { correctPairs, type Split } from './table.ts';

/** What calls a pair mis-split. A `given` lexicon is the job's own. */
export interface Labeller {
  labels: 'detector' | 'lexicon';
  lexicon?: 'CC-CEDICT' | 'given';
}

/** The phrase that goes with every figure of the grid, since the labellers disagree widely. */
export function whoseLabels({ labels, lexicon }: Labeller): string {
  if (labels === 'detector') return 'the detector’s labels';
  return `${lexicon === 'given' ? 'the given lexicon' : 'CC-CEDICT'}’s labels`;
}

/** Of the training pairs. */
export interface LabelCounts {
  correct_pairs: number;
  /** Of the pairs that some measure ranks below 100, how many there are and are mis-split. */
  top_pairs: number;
  top_pairs_missplit: number;
}

export function countLabels(train: Split, { measures, lowRank }: GridSettings): LabelCounts {
  const unlabelled = { ...train, missplit: new Uint8Array(train.rows.length) };
  const topPairs = sum(correctPairs(unlabelled, measures, 1));
  return {
    correct_pairs: sum(correctPairs(train, measures, lowRank)),
    top_pairs: topPairs,
    top_pairs_missplit: topPairs - sum(correctPairs(train, measures, 1)),
  };
}

type Demands = Pick<GridSettings, 'top' | 'lowRank'>;

function remedyFor({ labels }: Labeller, counts: LabelCounts, { top, lowRank }: Demands): string {
  if (counts.top_pairs_missplit >= top && lowRank > 1)
    return 'a preset that asks for fewer low ranks, such as --grid-preset 2-1';
  if (counts.correct_pairs >= top && labels === 'lexicon')
    return 'the detector’s labels, or a larger --lexicon';
  return 'a lower --grid-top, or a larger corpus';
}

/**
 * Why the labels cannot tell rankings apart, if they cannot. It takes a top's worth of each kind:
 * with fewer correct pairs every ranking looks bad, and with fewer mis-splits every one looks good.
 */
export function shortageOf(
  labeller: Labeller,
  counts: LabelCounts,
  demands: Demands,
): string | undefined {
  const { top } = demands;
  const are = (count: number) => (count === 1 ? 'is' : 'are');
  const { correct_pairs: correct, top_pairs: all, top_pairs_missplit: missplit } = counts;
  const lacks = [
    correct < top && `${counted(correct, 'training pair')} ${are(correct)} correct`,
    missplit < top &&
      `${missplit} of the ${counted(all, 'top training pair')} ${are(missplit)} mis-split`,
  ].filter(Boolean);
  if (lacks.length === 0) return undefined;
  return `Too few pairs to compare measures: by ${whoseLabels(labeller)}, ${lacks.join(' and ')}, where a top ${top} needs ${top}${lacks.length > 1 ? ' of each' : ''}; try ${remedyFor(labeller, counts, demands)}.`;
}
