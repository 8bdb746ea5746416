import { expect, test } from 'vitest';
import { cutText, newWordsIn } from '../shared/analysis/words/cut-text.ts';
import { Cutter } from '../shared/analysis/words/cutter.ts';
import { Evidence } from '../shared/analysis/words/evidence.ts';
import { LearnedWords } from '../shared/analysis/words/learned-words.ts';
import { readWordModel } from '../shared/analysis/words/model.ts';
import { newWordsOf } from '../shared/analysis/words/new-words.ts';
import { unitsOf } from '../shared/analysis/words/symbols.ts';
import { range } from '../shared/base/arrays/columns.ts';

const model = readWordModel();
const cutter = new Cutter(model);
const NAMES = ['高向晴', '方明白', '周可為', '連家和', '白成海', '林中道'];
const PLAIN = [
  '被告#於昨日到庭',
  '證人#證稱',
  '原告與#之間',
  '由#負擔',
  '訴外人#所有',
  '被害人#的機車',
  '#、王小明',
];
const HARD = ['#說好', '找#來', '和#等', '#會去', '給#看', '是#家', '#對人好'];
const corpus = [...NAMES, '終止契約', '九十六年'].flatMap((word) =>
  [...PLAIN, ...HARD].map((clause) => clause.replace('#', word)),
);
const words = newWordsIn(corpus, model);
const adapted = new Cutter(model, { learned: new LearnedWords(words, model) });

test('names are learned, and neither phrases, dates nor established words', () => {
  const learned = words.map(({ word }) => word);
  expect(learned.filter((word) => NAMES.includes(word)).length).toBeGreaterThanOrEqual(3);
  expect(learned.join()).not.toMatch(/終止|契約|九十|被告/);
});

test('the second pass finds the names more often', () => {
  const found = (using) =>
    corpus.flatMap((clause) => cutText(using, clause)).filter((word) => NAMES.includes(word))
      .length;
  expect(found(adapted)).toBeGreaterThan(found(cutter));
});

test('a string with one neighbour on a side is not learned', () => {
  expect(
    newWordsIn(
      ['於昨日', '證稱', '之機車', '所有'].map((rest) => `被告陳韻瑄${rest}`),
      model,
    ),
  ).toEqual([]);
});

test('a clause with no learned word is cut as before', () => {
  const learned = newWordsIn(corpus, model);
  const others = corpus.filter((clause) => !learned.some(({ word }) => clause.includes(word)));
  expect(others).toContain('由終止契約負擔');
  for (const clause of others) expect(cutText(adapted, clause)).toEqual(cutText(cutter, clause));
});

test.each([
  [2, 1],
  [7, 3],
])('%i shards in reverse, added up in %i parts, give the same words', (shards, parts) => {
  const evidence = range(shards).map(() => new Evidence());
  corpus.toReversed().forEach((clause, i) => {
    const units = unitsOf(`。${clause}`);
    cutter.cut(units, 1, units.length);
    evidence[i % shards].note(cutter, units);
  });
  const found = range(parts).flatMap((part) => {
    const total = new Evidence();
    for (const { table } of evidence) total.add(table, part, parts);
    return newWordsOf(total.table);
  });
  expect(found.sort((a, b) => (a.word < b.word ? -1 : 1))).toEqual(words);
});
