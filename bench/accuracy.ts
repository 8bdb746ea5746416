import { percent } from '../shared/base/text/wording.ts';
import { THRESHOLD } from '../shared/products/missplits/verdicts.ts';
import { f1, type Scored } from './classification.ts';
import type { JudgedPair } from './judged-pairs.ts';

const RANKINGS = ['mi', 'log_dice', 't'] as const;

const isFlagged = ({ probability }: JudgedPair) => probability >= THRESHOLD;
const errorsIn = (pairs: JudgedPair[]) => pairs.filter(({ missplit }) => missplit).length;
const top = (pairs: JudgedPair[], by: (typeof RANKINGS)[number], size: number) =>
  pairs.toSorted((a, b) => b[by] - a[by]).slice(0, size);

export const ACCURACY_HEADINGS = [
  'pairs',
  'mis-split',
  'F1',
  'top by MI',
  'by logDice',
  'by t',
  'sound kept',
];

/** With the mis-splits in each top 100 before and after the filter, and the sound pairs of each top 200 kept. */
export function accuracyFigures(pairs: JudgedPair[]): (string | number)[] {
  const items = pairs.map(({ probability, missplit }): Scored => [probability, missplit]);
  const kept = pairs.filter((pair) => !isFlagged(pair));
  const shares = RANKINGS.map((by) => {
    const sound = top(pairs, by, 200).filter(({ missplit }) => !missplit);
    return sound.filter((pair) => !isFlagged(pair)).length / sound.length;
  });
  return [
    pairs.length,
    errorsIn(pairs),
    f1(items, THRESHOLD).toFixed(3),
    ...RANKINGS.map((by) => `${errorsIn(top(pairs, by, 100))} → ${errorsIn(top(kept, by, 100))}`),
    percent(Math.min(...shares)),
  ];
}
