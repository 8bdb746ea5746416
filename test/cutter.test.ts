import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cutText } from '../shared/analysis/words/cut-text.ts';
import { Cutter } from '../shared/analysis/words/cutter.ts';
import { CERTAIN, WINDOW } from '../shared/analysis/words/layout.ts';
import { ListedWords } from '../shared/analysis/words/listed-words.ts';
import { readWordModel } from '../shared/analysis/words/model.ts';
import { unitsOf } from '../shared/analysis/words/symbols.ts';

const model = readWordModel();
const cutter = new Cutter(model);
const cut = (text, using = cutter) => cutText(using, text).join(' ');
const listing = (words, fold) =>
  new Cutter(model, { listed: new ListedWords(new Map(Object.entries(words)), fold) });
const anyText = fc
  .array(
    fc.constantFrom(...'法院契約終止的三十年王小明○·.,，、「 aZ19%-𠀋😀\ue000', '\ud840', '\udc00'),
    { maxLength: 30 },
  )
  .map((characters) => characters.join(''));
const seeded = { seed: 1, numRuns: 300 };

describe('the cutter', () => {
  test.each([
    '房東 已 依法 終止 租賃 契約',
    '房东 已 依法 终止 租赁 契约',
    '房東 已 依法 终止 租赁 契約',
    '被告 甲○○ 於 96年 1月 2日 竊取 機車',
    '依 民法 第184 條 第1 項 規定',
    '應 給付 新臺幣 1,200.5 元 及 5% 的 利息',
    '罰金 三千二百 元',
    '我們 的 iPhone6 和 AB-1234 都 不 是 他 的',
    '請 看 https://example.org/a?b=1 的 說明',
    '「 權利 」 、 （ 義務 ） … … 😀 😀',
    '1 . 原告 的 主張',
    '作家 約翰·史密斯 的 小說',
  ])('follows the guidelines in %s', (words) => {
    expect(cut(words.replaceAll(' ', ''))).toBe(words);
  });

  test('parts two numbers at a full-width comma, and makes white space a token', () => {
    expect(cutText(cutter, '12，345 a')).toEqual(['12', '，', '345', ' ', 'a']);
  });

  test('keeps every unit, pair and run, and cuts exactly where the score is positive', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const words = cutText(cutter, text);
        expect(words.join('')).toBe(text);
        let at = 0;
        const ends = new Set(words.map(({ length }) => (at += length)));
        for (let i = 1; i < text.length; i++) {
          expect(cutter.scores[i] > 0).toBe(ends.has(i));
          const around = text.slice(i - 1, i + 1);
          if (/^([\ud800-\udbff][\udc00-\udfff]|\w\w|○○)$/.test(around))
            expect(cutter.scores[i]).toBe(-CERTAIN);
          if (/[，、「 ]/.test(around)) expect(cutter.scores[i]).toBe(CERTAIN);
        }
        for (const word of words) expect(word).not.toMatch(/^[·.].|.[·.]$/);
      }),
      seeded,
    );
  });

  test('sees neither the last clause nor the units around this one', () => {
    fc.assert(
      fc.property(anyText, anyText, (text, other) => {
        const scoresOf = () => [...cutter.scores.subarray(0, text.length + 1)];
        cutText(cutter, text);
        const alone = scoresOf();
        cutText(cutter, other + other);
        cutter.cut(unitsOf(other + text + other), other.length, other.length + text.length);
        expect(scoresOf()).toEqual(alone);
      }),
      seeded,
    );
  });

  test('leaves no seam in a clause of several windows', () => {
    const words = Array(WINDOW / 2)
      .fill('房東 已經 終止 契約 了')
      .join(' ');
    expect(cut(words.replaceAll(' ', ''))).toBe(words);
    expect(cutText(cutter, '、'.repeat(3 * WINDOW))).toHaveLength(3 * WINDOW);
  });
});

describe("a user's dictionary", () => {
  test('keeps its words whole, the leftmost and longest first', () => {
    const listed = listing({
      終止租賃: 5,
      終止租: 9,
      租賃契約: undefined,
      'C++': 1,
      'Node.': 1,
      AB: 1,
    });
    expect(cut('房東終止租賃契約', listed)).toBe('房東 終止租賃 契約');
    expect(cut('用C++和Node.寫ABC', listed)).toBe('用 C++ 和 Node. 寫 ABC');
  });

  test('cuts a word with a frequency of 0, but no longer word that holds it', () => {
    const listed = listing({ 委員會: 0, 契約: 0, 法: 0, 上訴: 0, 𠀋: 0 });
    expect(cut('委員會的契約', listed)).toBe('委員 會 的 契 約');
    expect(cut('法院與上訴人、𠀋', listed)).toBe('法院 與 上訴人 、 𠀋');
  });

  test('matches what folds to its words only if the run folds', () => {
    expect(cut('臺灣ＡＩ法院', listing({ 台灣ai法院: 1 }, true))).toBe('臺灣ＡＩ法院');
    expect(cut('臺灣ＡＩ法院', listing({ 台灣ai法院: 1 }))).toBe(cut('臺灣ＡＩ法院'));
  });

  test('changes no text that holds none of its words', () => {
    const listed = listing({ 院契: 100, 三十: 0, 的: 7 });
    fc.assert(
      fc.property(anyText, (text) => {
        fc.pre(!/院契|三十/.test(text));
        expect(cut(text, listed)).toBe(cut(text));
      }),
      seeded,
    );
  });
});
