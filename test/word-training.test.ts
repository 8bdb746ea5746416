import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { brotliCompressSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { compileWordModel, readWordWeights, writeWordWeights } from '../scripts/word-model.ts';
import { cutText } from '../shared/analysis/words/cut-text.ts';
import { Cutter } from '../shared/analysis/words/cutter.ts';
import { readWordModel } from '../shared/analysis/words/model.ts';
import { leastSure } from '../training/labelling/draw.ts';
import { trainWords } from '../training/words/train-words.ts';

const { fold, kinds } = readWordModel();
const lexicon = {
  alphabet: { fold, kinds },
  words: new Set(['甲乙', '丙丁', '戊己', '庚辛', '壬癸']),
  traitsOf: (key) => (lexicon.words.has(key) ? ['listed'] : []),
  classOf: () => 0,
};
const clauses = ['甲乙 子 丑 丙丁', '寅 戊己 卯', '辰 巳 庚辛', '丙丁 甲乙 午 未'];
const weights = trainWords(
  Array(10)
    .fill(clauses)
    .flat()
    .map((clause) => ({ source: 'news', document: clause, words: clause.split(' ') })),
  lexicon,
);
const cutter = new Cutter(compileWordModel(weights, lexicon));

test("a trained model cuts its labels, and a dictionary's word that they lack", () => {
  for (const clause of [...clauses, '子 壬癸 卯'])
    expect(cutText(cutter, clause.replaceAll(' ', '')).join(' ')).toBe(clause);
});

test('weights are read back, unless they are for other features', () => {
  const folder = mkdtempSync(`${tmpdir()}/dapei-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = `${folder}/weights`;
  const few = { patterns: [3], traits: [['listed', [1, -2]]], strings: [] };
  writeWordWeights(few, path);
  expect(readWordWeights(path)).toEqual(few);
  writeFileSync(path, brotliCompressSync(JSON.stringify({ ...few, features: ['cut before'] })));
  expect(() => readWordWeights(path)).toThrow('trained with other features');
});

test('the least sure clause is drawn first, and its doubt only once', () => {
  const pool = ['甲乙子丑丙丁', '天地', '天地'].map((text) => ({ text }));
  const [first, ...rest] = [...leastSure(pool, cutter, new Set())].map(({ text }) => text);
  expect(first).toBe('天地');
  expect(rest).not.toContain('天地');
});
