import { percent } from '../shared/base/text/wording.ts';
import { THRESHOLD } from '../shared/products/missplits/verdicts.ts';
import type { Recutter } from '../training/missplits/segmenters.ts';
import { auc, calibrationError, f1, type Scored } from './classification.ts';
import type { HeldOut } from './held-out.ts';
import { judgeTreebank, type JudgedPair } from './judged-pairs.ts';

const RANKINGS = ['mi', 'log_dice', 't'] as const;
export type Verdict = (pair: JudgedPair) => boolean;
const byDetector: Verdict = ({ probability }) => probability >= THRESHOLD;

export async function pooled(banks: HeldOut[], recut: Recutter): Promise<JudgedPair[]> {
  const judged = await Promise.all(banks.map((bank) => judgeTreebank(bank, recut)));
  return judged.flatMap(({ pairs }) => pairs);
}

export const scored = (
  pairs: JudgedPair[],
  score: (pair: JudgedPair) => number | boolean,
): Scored[] => pairs.map((pair) => [Number(score(pair)), pair.missplit]);
const top = (pairs: JudgedPair[], by: keyof JudgedPair, size: number) =>
  pairs.toSorted((a, b) => Number(b[by]) - Number(a[by])).slice(0, size);
export const errorsInTop = (pairs: JudgedPair[], by: keyof JudgedPair) =>
  top(pairs, by, 100).filter(({ missplit }) => missplit).length;

/** Mis-splits in each top 100 before and after the filter, and the sound pairs of each top 200 kept. */
export function listFigures(pairs: JudgedPair[], flags: Verdict): string[] {
  const kept = pairs.filter((pair) => !flags(pair));
  const shares = RANKINGS.map((by) => {
    const sound = top(pairs, by, 200).filter(({ missplit }) => !missplit);
    return sound.filter((pair) => !flags(pair)).length / sound.length;
  });
  return [
    ...RANKINGS.map((by) => `${errorsInTop(pairs, by)} → ${errorsInTop(kept, by)}`),
    percent(Math.min(...shares)),
  ];
}
export const LIST_HEADINGS = ['top by MI', 'by logDice', 'by t', 'sound kept'];

export function accuracyFigures(pairs: JudgedPair[]): (string | number)[] {
  const items = scored(pairs, ({ probability }) => probability);
  return [
    pairs.length,
    pairs.filter(({ missplit }) => missplit).length,
    ...[auc(items), f1(items, THRESHOLD), calibrationError(items)].map((x) => x.toFixed(3)),
    ...listFigures(pairs, byDetector),
  ];
}
export const ACCURACY_HEADINGS = [
  'pairs',
  'mis-split',
  'AUC',
  'F1',
  'calibration',
  ...LIST_HEADINGS,
];
