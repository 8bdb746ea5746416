import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auc, calibrationError, f1 } from '../bench/classification.ts';
import { seededRandom } from '../shared/base/arrays/random.ts';
import { stringReader } from '../shared/base/text/strings.ts';
import { PairIndex } from '../shared/counts/pair-index.ts';
import { addContexts, SUMS } from '../shared/products/missplits/contexts.ts';
import { PAIR_BLOCK, WORD_FEATURES } from '../shared/products/missplits/cut-features.ts';
import { CERTAIN, CutJudge } from '../shared/products/missplits/cut-judge.ts';
import { detectorLexicon, Field, fieldOf } from '../shared/products/missplits/lexicon.ts';
import { packagedModel } from '../shared/products/missplits/model.ts';
import { Side } from '../shared/products/missplits/neighbours.ts';
import { Features, HIDDEN } from '../shared/products/missplits/perceptron.ts';
import { recut } from '../shared/products/missplits/recut.ts';
import { THRESHOLD } from '../shared/products/missplits/verdicts.ts';
import { Study } from '../training/missplits/study.ts';
import { chainedText, hanWords } from './support/corpora.ts';
import { fileWith, readCsv, resultsOf } from './support/files.ts';
import { runJob } from './support/run.ts';

/** Model-written clauses, each with a slot for a subject. The people are fictional but for the paper's actor. */
const FRAMES = [
  '我 昨天 看到 _ 的 照片',
  '_ 表示 他 不 知道',
  '大家 都 喜歡 _',
  '這 是 _ 的 問題',
  '法院 對 _ 強制 執行',
  '記者 訪問 _ 三 次',
  '他們 和 _ 認識 三 年',
  '_ 在 學校 工作 三 天',
  '政府 已經 通知 _ 了',
  '_ 等 了 兩 天',
  '_ 休息 一 天 就 好',
];
const SUBJECTS = [
  '三 浦春馬',
  '鍾 慧 貞',
  '軍官軍 銜',
  '老師',
  '學生',
  '朋友',
  '醫生',
  '軍官',
  '警察',
  '律師',
];
const random = seededRandom(5);
const pick = (items) => items[Math.floor(random() * items.length)];
const LINES = Array.from({ length: 600 }, () =>
  [0, 1].map(() => pick(FRAMES).replace('_', pick(SUBJECTS))).join(' ， '),
);
// Other text, so that the words above are as rare as they would be in a corpus.
const FILLER = Array.from({ length: 30_000 }, (_, i) => `w${i % 97} w${i % 89} w${i % 7}`);
const corpusOf = (lines) => fileWith('corpus.txt', lines.join('\n'));
const OPTIONS = { only: ['collocations'], segmented: true };
const corpus = corpusOf([...LINES, ...FILLER]);

const keyOf = ({ left, right }) => `${left}|${right}`;
const byPair = (path) => Object.fromEntries(readCsv(path).map((row) => [keyOf(row), row]));

describe('a run', async () => {
  const out = await runJob(corpus, OPTIONS);
  const [sound, missplit] = [byPair(`${out}/collocations.csv`), byPair(`${out}/missplits.csv`)];

  it('puts each pair in one of two tables, in the order of pairs.csv', () => {
    const pairs = readCsv(`${out}/pairs.csv`);
    expect(Object.values(sound)).toMatchObject(pairs.filter((row) => !(keyOf(row) in missplit)));
    expect(Object.values(missplit)).toMatchObject(pairs.filter((row) => !(keyOf(row) in sound)));
    for (const row of Object.values(sound)) expect(Number(row.missplit)).toBeLessThan(THRESHOLD);
    for (const row of Object.values(missplit)) {
      expect(Number(row.missplit)).toBeGreaterThanOrEqual(THRESHOLD);
      expect(row.repair.replaceAll(' ', '')).toContain(row.left + row.right);
    }
  });

  it.each([
    ['三|浦春馬', '三浦春馬', '浦春馬 only ever follows 三'],
    ['鍾|慧', '鍾慧貞', '慧 only ever follows 鍾'],
    ['軍官軍|銜', '軍官 軍銜', 'the cut belongs elsewhere: 軍官 and 軍銜 are common words'],
    ['喜歡|鍾', '喜歡 鍾慧貞', '鍾 is here the start of 鍾慧貞'],
    ['貞|表示', '鍾慧貞 表示', '貞 is here the end of 鍾慧貞'],
  ])('repairs %s as %s', (pair, repair, reason) => {
    expect(missplit[pair]).toMatchObject({ repair, reason });
  });

  it('keeps true collocations, also one that a dictionary lists', () => {
    const pairs = ['強制|執行', '三|次', '三|年', '三|天', '記者|訪問', 'w1|w1'];
    expect(pairs.map((pair) => missplit[pair] ?? pair in sound)).toEqual(pairs.map(() => true));
  });

  it('counts the documents of a pair', () => {
    for (const { left, right, documents } of [sound['強制|執行'], missplit['鍾|慧']])
      expect(Number(documents)).toBe(
        LINES.filter((line) => line.includes(`${left} ${right}`)).length,
      );
  });

  it('writes a dictionary that mends the next run', async () => {
    const userDictionary = `${out}/user-dictionary.txt`;
    expect(readFileSync(userDictionary, 'utf8')).toMatch(/^三浦春馬 \d+$/m);
    const raw = corpusOf(LINES.map((line) => line.replaceAll(' ', '')));
    const again = byPair(`${await runJob(raw, { segmented: false, userDictionary })}/pairs.csv`);
    expect(Object.keys(again)).toEqual(expect.arrayContaining(['喜歡|三浦春馬', '鍾慧貞|表示']));
  });

  it('tells the next run to cut the tokens that were glued by chance, but no new word or name', async () => {
    const glued = [
      '他 還在 學校',
      '老師 給我 照片',
      '張在 說 好',
      ...Array(60).fill('文章 置底 了'),
    ];
    const second = await runJob(corpusOf([...LINES, ...glued]), OPTIONS);
    const entries = readFileSync(`${second}/user-dictionary.txt`, 'utf8');
    expect(entries.match(/^\S+(?= 0$)/gm)).toEqual(['給我', '還在']);
  });

  it('keeps phrases that grammar makes, however much their words depend on each other', async () => {
    const phrases = ['封 信', '面 鏡子', '三 封', '十三 日', '林 老師', '精神 病患'];
    const lines = FRAMES.flatMap((frame) => phrases.map((phrase) => frame.replace('_', phrase)));
    const rows = byPair(
      `${await runJob(corpusOf([...lines, ...FILLER]), OPTIONS)}/collocations.csv`,
    );
    expect(phrases.filter((phrase) => !(phrase.replace(' ', '|') in rows))).toEqual([]);
  });

  it('gives the same bytes for any shards and any order of documents', async () => {
    const reversed = corpusOf([...LINES, ...FILLER].reverse());
    expect(resultsOf(await runJob(reversed, { ...OPTIONS, shardSize: 20_000 }))).toEqual(
      resultsOf(out),
    );
  });

  it('gives a pair the same probability at any --min-count', async () => {
    const fewer = readCsv(`${await runJob(corpus, { ...OPTIONS, minCount: 15 })}/missplits.csv`);
    expect(fewer).toEqual(Object.values(missplit).filter(({ count }) => count >= 15));
    expect(fewer.length).toBeLessThan(Object.keys(missplit).length);
  });

  it('hides the pairs that have a stop word, and judges the rest as before', async () => {
    const stopWords = fileWith('stop.txt', '的\n鍾\n沒出現\n');
    const stopped = await runJob(corpus, { ...OPTIONS, stopWords });
    const shown = (rows) =>
      Object.values(rows).filter((row) => !/(^|\|)[的鍾]($|\|)/.test(keyOf(row)));
    expect(readCsv(`${stopped}/collocations.csv`)).toEqual(shown(sound));
    expect(readCsv(`${stopped}/missplits.csv`)).toEqual(shown(missplit));
  });

  it('judges Simplified text as it does Traditional', async () => {
    const fold = (text) =>
      text.replace(/\p{sc=Han}/gu, (one) =>
        String.fromCharCode(detectorLexicon().fold(one.charCodeAt(0))),
      );
    const simplified = await runJob(corpusOf([...LINES.map(fold), ...FILLER]), OPTIONS);
    expect(byPair(`${simplified}/missplits.csv`)['军官军|衔']).toMatchObject({
      repair: '军官 军衔',
      missplit: missplit['軍官軍|銜'].missplit,
    });
  });

  it('judges tagged text as it does plain, whatever tags a word has', async () => {
    const lines = LINES.map((line) =>
      line.replace(/\S+/g, (word) => `${word}/${pick(['n', 'v'])}`),
    );
    const [tagged, plain] = [
      await runJob(corpusOf(lines), OPTIONS),
      await runJob(corpusOf(LINES), OPTIONS),
    ];
    for (const name of ['collocations.csv', 'missplits.csv'])
      expect(readCsv(`${tagged}/${name}`)).toEqual(readCsv(`${plain}/${name}`));
  });

  it('takes a corpus with no pair at all', async () => {
    const empty = await runJob(corpusOf(['𠮷 ， 田']), OPTIONS);
    expect(readCsv(`${empty}/missplits.csv`)).toEqual([]);
  });
});

describe('the parts of the detector', () => {
  const sentences = chainedText(3, 800, [...hanWords(40), 'abc', '，'])
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  const study = new Study(sentences, sentences);
  const { cuts } = packagedModel();

  it('add up the risks around each row as a naive pass does', () => {
    const { evidence, table } = study;
    const wordOf = stringReader(evidence.vocabulary);
    const numbers = new Map(Array.from(evidence.vocabulary.counts, (_, i) => [wordOf(i), i]));
    const judge = new CutJudge(evidence, cuts);
    const riskOf = (a, b) => {
      if (!numbers.has(a) || !numbers.has(b)) return 0;
      const count = study.counts[study.pairs.find(numbers.get(a), numbers.get(b))];
      return judge.riskOf(numbers.get(a), numbers.get(b), count > 1 ? count : 0);
    };
    const expected = new Map();
    for (const words of sentences) {
      const seen = new Set();
      for (let i = 1; i < words.length; i++) {
        const key = `${words[i - 1]} ${words[i]}`;
        const [start, middle, end] = [i - 1, i, i + 1].map((j) => riskOf(words[j - 1], words[j]));
        const either = start + end - Math.floor((start * end) / CERTAIN);
        const own = [!seen.has(key), either, either > CERTAIN / 2, !start + !end];
        expected.set(key, [
          ...own.map((x, j) => Number(x) + (expected.get(key)?.[j] ?? 0)),
          middle,
        ]);
        seen.add(key);
      }
    }
    const sums = new Float64Array(SUMS * table.size);
    addContexts(sums, study.contexts(cuts));
    const textOf = stringReader(table.vocabulary);
    expect(table.size).toBeGreaterThan(100);
    for (let row = 0; row < table.size; row++) {
      const key = `${textOf(table.pairs.left[row])} ${textOf(table.pairs.right[row])}`;
      expect([...sums.subarray(SUMS * row, SUMS * (row + 1))]).toEqual(expected.get(key));
    }
  });

  it('lay out their features as the packaged model has its weights', () => {
    const word = study.evidence.spellings.hashes.findIndex(Boolean);
    const features = new Features();
    study.evidence.word(features, word, Side.Before);
    expect(features.next).toBe(1 + WORD_FEATURES);
    study.evidence.word(features, word, Side.After);
    expect(features.next).toBe(PAIR_BLOCK);
    study.evidence.pair(features, word, word, 2);
    expect(features.next * HIDDEN).toBe(cuts.length);
  });

  it('number pairs as a Map does', () => {
    const number = fc.oneof(fc.integer({ min: -3, max: 30 }), fc.integer());
    fc.assert(
      fc.property(fc.array(fc.tuple(number, number), { maxLength: 900, size: 'max' }), (pairs) => {
        const [index, map] = [new PairIndex(), new Map()];
        for (const [a, b] of pairs) {
          expect(index.find(a, b)).toBe(map.get(`${a} ${b}`) ?? -1);
          if (!map.has(`${a} ${b}`)) map.set(`${a} ${b}`, map.size);
          expect(index.add(a, b)).toBe(map.get(`${a} ${b}`));
        }
      }),
    );
  });

  it('know a word in both scripts, and no made-up one', () => {
    const lexicon = detectorLexicon();
    const entryOf = (word) => lexicon.entryOf(lexicon.codesOf(word), 0, word.length);
    expect(entryOf('委員會')).toBe(entryOf('委员会'));
    // jieba-zh-tw counts it 5,956 times, which has 13 binary digits.
    expect(fieldOf(entryOf('委員會'), Field.Taiwan)).toBe(13);
    expect(fieldOf(entryOf('臺灣'), Field.Headword)).toBe(2);
    expect(entryOf('會員委')).toBe(0);
  });

  it.each([
    ['愛滋病患 者', '愛滋病 患者'],
    ['三 審定 讞', '三審 定讞'],
    ['及第 七十六', '及 第七十六'],
    ['八十 五年度', '八十五 年度'],
    ['蔡 英文', '蔡英文'],
    ['的 確定', '的確定'],
    ['為 什麼', '為什麼'],
    ['𠮷 田家', '𠮷田家'],
  ])('recut %s as %s', (pieces, words) => {
    expect(recut(pieces.split(' '), detectorLexicon()).join(' ')).toBe(words);
  });
});

it("scores a classifier as scikit-learn's documented example does", () => {
  const items = [0.1, 0.4, 0.35, 0.8].map((score, i) => [score, i > 1]);
  expect(auc(items)).toBe(0.75);
  expect(auc([...items, [0.8, false]])).toBe(3.5 / 6);
  expect(f1(items, 0.35)).toBe(0.8);
  expect(calibrationError(items)).toBeCloseTo((0.1 + 0.4 + 0.65 + 0.2) / 4);
});
