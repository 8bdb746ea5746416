import { Jieba } from '@node-rs/jieba';
import { JIEBA_DICTIONARIES } from '../../scripts/published-dictionaries.ts';
import { Segmenter } from '../../shared/analysis/segmenter.ts';
import type { UserDictionary } from '../../shared/analysis/user-dictionary.ts';
import { seededRandom } from '../../shared/base/arrays/random.ts';
import type { Script } from '../../shared/chinese/dictionary.ts';
import type { Sentences } from '../treebanks.ts';

/** Cuts anew the text of gold sentences. */
export type Recutter = (gold: Sentences) => Sentences;

export function ownSegmenter(script: Script, hmm: boolean, words?: UserDictionary): Recutter {
  const segmenter = new Segmenter(script, hmm, words);
  return (gold) =>
    segmenter
      .segment(gold.map((tokens) => tokens.join('')).join('\n'))
      .toString()
      .split('\n')
      .map((line) => line.split(' ').filter(Boolean));
}

/** A published dictionary that has lost this share of its rarer words, as if the text were newer. */
function damaged(name: keyof typeof JIEBA_DICTIONARIES, share: number): string {
  const random = seededRandom(1000 * share);
  const isLost = (line: string) => {
    const [word, frequency] = line.split(' ');
    return word.length > 1 && random() < share / Math.sqrt(1 + Number(frequency) / 300);
  };
  return JIEBA_DICTIONARIES[name]()
    .split('\n')
    .filter((line) => !isLost(line))
    .join('\n');
}

/** jieba as it comes, with its HMM off and on. */
export function plainJieba(dictionary: string, userEntries = ''): [off: Recutter, on: Recutter] {
  const jieba = Jieba.withDict(Buffer.from(dictionary));
  if (userEntries !== '') jieba.loadDict(Buffer.from(userEntries));
  const cutter = (hmm: boolean) => (gold: Sentences) =>
    gold.map((tokens) => jieba.cut(tokens.join(''), hmm));
  return [cutter(false), cutter(true)];
}

/** ICU's word breaker, which shares nothing with jieba. */
function icuSegmenter(): Recutter {
  const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
  return (gold) =>
    gold.map((tokens) => Array.from(segmenter.segment(tokens.join('')), ({ segment }) => segment));
}

function makeRecutters() {
  const [taiwan, taiwanHmm] = plainJieba(JIEBA_DICTIONARIES.taiwan());
  const [mainland, mainlandHmm] = plainJieba(JIEBA_DICTIONARIES.mainland());
  const [damagedTaiwan, damagedHmm] = plainJieba(damaged('taiwan', 0.4));
  return {
    own: ownSegmenter('traditional', false),
    ownHmm: ownSegmenter('traditional', true),
    taiwan,
    taiwanHmm,
    mainland,
    mainlandHmm,
    bothScriptsHmm: plainJieba(JIEBA_DICTIONARIES.bothScripts())[1],
    damaged: damagedTaiwan,
    damagedHmm,
    damagedMainland: plainJieba(damaged('mainland', 0.3))[0],
    icu: icuSegmenter(),
  };
}

let made: ReturnType<typeof makeRecutters> | undefined;
export const recutters = () => (made ??= makeRecutters());
export type RecutterName = keyof ReturnType<typeof makeRecutters>;
