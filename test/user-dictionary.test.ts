import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cutterWith } from '../shared/analysis/packaged.ts';
import { Segmenter } from '../shared/analysis/segmenter.ts';
import { parseUserDictionary, tokenJoiner } from '../shared/analysis/user-dictionary.ts';

const parsed = (text) => parseUserDictionary(text, 'words.txt');

describe('a user dictionary', () => {
  it("is read in jieba's format, or as a spreadsheet saves it", () => {
    const text = '# names\r\n浦春馬 20 nr\r\n\r\n 強制執行\t5\r\n軍銜 n\n板規,7\n版主,\n';
    expect([...parsed(text)]).toEqual([
      ['浦春馬', 20],
      ['強制執行', 5],
      ['軍銜', undefined],
      ['板規', 7],
      ['版主', undefined],
    ]);
  });

  it('is refused at the line that holds two words', () => {
    expect(() => parsed('軍銜\n軍官 軍銜\n')).toThrow(/words\.txt, line 2: write one word a line/);
  });

  it('changes how raw text is cut, with or without a frequency', () => {
    const cut = (words) =>
      String(new Segmenter(cutterWith([], parsed(words))).segment('我的書有強制執行，好')).trim();
    expect(cut('')).toBe('我 的 書 有 強制 執行 ， 好');
    expect(cut('我的\n強制執行 900')).toBe('我的 書 有 強制執行 ， 好');
  });

  const posts = readFileSync('examples/forum.txt', 'utf8');
  const cutPosts = (words) => String(new Segmenter(cutterWith([], parsed(words))).segment(posts));

  it.each([
    ['one character with a frequency of 0', '的 0\n是 0'],
    ['words that the text lacks, however frequent', '鑫淼焱 1000000000\n淼鑫焱 1000000000'],
  ])('changes no cut with %s', (_, words) => {
    expect(cutPosts(words)).toBe(cutPosts(''));
  });

  it('changes no cut before a word with a frequency of 0', () => {
    const cut = (words) =>
      String(new Segmenter(cutterWith([], parsed(words))).segment('研究生命起源的蝴蝶')).trim();
    expect(cut('')).toBe('研究 生命 起源 的 蝴蝶');
    expect(cut('蝴蝶 0')).toBe('研究 生命 起源 的 蝴 蝶');
  });

  it('leaves segmented text that it does not concern as it is', () => {
    const text = ' 法\ufeff院\u3000裁定\t駁回 \r\n';
    expect(String(tokenJoiner(parsed('法院裁'))(Buffer.from(text)))).toBe(text);
  });

  it('joins segmented tokens, the longest word first and never across a line', () => {
    const join = tokenJoiner(parsed('鍾慧\n鍾慧貞\n和服\n的書 0'));
    const text = '鍾 慧 貞 和 服務\r\n鍾\u3000慧 的 書 鍾\n慧 貞';
    expect(String(join(Buffer.from(text)))).toBe('鍾慧貞 和 服務\r\n鍾慧 的 書 鍾\n慧 貞');
  });
});
