import { JIEBA_DICTIONARIES } from '../../scripts/published-dictionaries.ts';
import { parseUserDictionary } from '../../shared/analysis/user-dictionary.ts';
import { MEASURE_NAMES } from '../../shared/counts/measures/pair-measures.ts';
import { packagedLexicon } from '../../shared/input/word-list.ts';
import { userDictionaryLines } from '../../shared/products/missplits/repairs.ts';
import {
  ownSegmenter,
  plainJieba,
  recutters,
  type Recutter,
} from '../../training/missplits/segmenters.ts';
import { toSimplified } from '../../training/missplits/silver.ts';
import { wordF1 } from '../../training/treebanks.ts';
import {
  ACCURACY_HEADINGS,
  accuracyFigures,
  errorsInTop,
  LIST_HEADINGS,
  listFigures,
  pooled,
  scored,
  type Verdict,
} from '../accuracy.ts';
import { auc, f1 } from '../classification.ts';
import { dapei, OUT, printHeading, printRow, race, shown, times } from '../harness.ts';
import { heldOutTreebanks } from '../held-out.ts';
import { generatedCorpus, segmentedJudgments } from '../inputs.ts';
import { judgeTreebank } from '../judged-pairs.ts';

const HMM = ['HMM off', 'HMM on'];

export async function missplits(): Promise<void> {
  const banks = heldOutTreebanks();
  const simplified = banks.map((bank) => ({
    ...bank,
    gold: bank.gold.map((words) => words.map(toSimplified)),
  }));
  const cut = recutters();
  printHeading('cut by', ...ACCURACY_HEADINGS);
  for (const [name, texts, recuts] of [
    ['dapei', banks, [cut.own, cut.ownHmm]],
    ['jieba-zh-tw', banks, [cut.taiwan, cut.taiwanHmm]],
    ["jieba's own dictionary", banks, [cut.mainland, cut.mainlandHmm]],
    ['the same, Simplified text', simplified, [cut.mainland, cut.mainlandHmm]],
    ['ICU', banks, [cut.icu]],
  ] as const) {
    for (const [i, recut] of recuts.entries()) {
      const pairs = await pooled(texts, recut);
      printRow(recuts.length > 1 ? `${name}, ${HMM[i]}` : name, ...accuracyFigures(pairs));
    }
  }
}

export async function missplitBaselines(): Promise<void> {
  const banks = heldOutTreebanks();
  const lexicon = packagedLexicon();
  const verdicts: Record<string, Verdict> = {
    'dictionary test': ({ left, right }) => lexicon.has(left + right),
    'bare rule': ({ left, right, mi }) => mi >= 10 && (left.length === 1 || right.length === 1),
  };
  for (const [i, recut] of [recutters().taiwan, recutters().taiwanHmm].entries()) {
    const pairs = await pooled(banks, recut);
    printHeading(`jieba-zh-tw, ${HMM[i]}: filter`, 'AUC', 'F1', ...LIST_HEADINGS);
    for (const [name, flags] of Object.entries(verdicts)) {
      const items = scored(pairs, flags);
      printRow(name, auc(items).toFixed(3), f1(items, 1).toFixed(3), ...listFigures(pairs, flags));
    }
    printHeading(`jieba-zh-tw, ${HMM[i]}: score`, 'AUC', 'best F1', 'mis-splits in its top 100');
    for (const by of [...MEASURE_NAMES, 'combination'] as const) {
      const items = scored(pairs, (pair) => pair[by]);
      const best = Math.max(...items.map(([threshold]) => f1(items, threshold)));
      printRow(by, auc(items).toFixed(3), best.toFixed(3), errorsInTop(pairs, by));
    }
  }
}

export async function repairs(): Promise<void> {
  const banks = heldOutTreebanks();
  const gold = banks.flatMap((bank) => bank.gold);
  const segmenters: Record<string, (hmm: number, entries: string) => Recutter> = {
    'jieba-zh-tw': (hmm, entries) => plainJieba(JIEBA_DICTIONARIES.taiwan(), entries)[hmm],
    "jieba's own dictionary": (hmm, entries) =>
      plainJieba(JIEBA_DICTIONARIES.mainland(), entries)[hmm],
    dapei: (hmm, entries) =>
      ownSegmenter('traditional', hmm === 1, parseUserDictionary(entries, '')),
  };
  printHeading('cut by', 'word F1', 'with the repairs', 'gain in points');
  for (const [name, segmenter] of Object.entries(segmenters)) {
    for (const hmm of [0, 1]) {
      const first = segmenter(hmm, '');
      const again: string[][] = [];
      for (const bank of banks) {
        const entries = userDictionaryLines((await judgeTreebank(bank, first)).repairs).join('');
        again.push(...segmenter(hmm, entries)(bank.gold));
      }
      const [before, after] = [first(gold), again].map((words) => wordF1(gold, words.flat()));
      const gain = (100 * (after - before)).toFixed(2);
      printRow(`${name}, ${HMM[hmm]}`, before.toFixed(3), after.toFixed(3), gain);
    }
  }
}

export function collocations(): void {
  printHeading('segmented text', '`--only pairs`', '`--only collocations`', 'time taken');
  for (const [name, corpus, runs] of [
    ['judgments', segmentedJudgments(), 9],
    ['generated, ten times as large', generatedCorpus(10), 3],
  ] as const) {
    const run = (only: string) => dapei('run', corpus, '--segmented', '--only', only, '--out', OUT);
    const [pairs, judged] = race([run('pairs'), run('collocations')], runs);
    printRow(name, shown(pairs), shown(judged), times(judged.seconds / pairs.seconds));
  }
}
