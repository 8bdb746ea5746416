import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { byCodePoint } from '../shared/base/text/sort-strings.ts';
import { isHan } from '../shared/chinese/characters.ts';
import type { Cut } from '../training/missplits/segmenters.ts';
import { segmentedText, truthsOf } from '../training/missplits/study.ts';
import type { Sentences } from '../training/treebanks.ts';
import { CACHE, time } from '../training/workshop.ts';
import { OUT } from './harness.ts';

const LEAST_COUNT = 3;

/** A Han pair seen three times or more in some gold text. */
export interface JudgedPair {
  left: string;
  right: string;
  mi: number;
  log_dice: number;
  t: number;
  missplit: boolean;
  probability: number;
}

/** Cuts gold sentences anew, and runs a build of dapei on them, with any segmented text to bury them in. */
export function judgedPairs(
  program: string,
  gold: Sentences,
  cut: Cut,
  ...more: string[]
): JudgedPair[] {
  const recut = gold.map((tokens) => cut(tokens.join('')));
  const corpus = `${CACHE}/recut.txt`;
  writeFileSync(corpus, segmentedText(recut));
  const options = ['--segmented', '--only', 'collocations', '--min-count', String(LEAST_COUNT)];
  rmSync(OUT, { recursive: true, force: true });
  time([process.execPath, program, 'run', corpus, ...more, ...options, '--out', OUT]);

  const truths = truthsOf(gold, recut);
  return ['collocations', 'missplits']
    .flatMap((name) =>
      parse<Record<string, string>>(readFileSync(`${OUT}/${name}.csv`), {
        bom: true,
        columns: true,
      }),
    )
    .flatMap(({ left, right, ...row }) => {
      const truth = truths.get(`${left} ${right}`);
      if (!truth || truth.count < LEAST_COUNT || !isHan(left + right)) return [];
      const [mi, log_dice, t, probability] = [row.mi, row.log_dice, row.t, row.missplit].map(
        Number,
      );
      return { left, right, mi, log_dice, t, probability, missplit: truth.missplit };
    })
    .sort((a, b) => byCodePoint(`${a.left} ${a.right}`, `${b.left} ${b.right}`));
}
