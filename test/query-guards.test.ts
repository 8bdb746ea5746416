// What keeps a query from misleading: verdicts, spelling, checked options and inert output.

import { cpSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { InputError, openRun, scorePairs, segment } from '../cli/library.ts';
import { MOST_WORDS_JUDGED } from '../shared/query/judging.ts';
import { fileWith, folderWith, readCsv, readJson } from './support/files.ts';
import { dapei, runJob } from './support/run.ts';

const wordsOf = (collocates) => collocates.map(({ word }) => word);
const jsonOf = (...args) => JSON.parse(dapei(...args, '--format', 'json').stdout);

const FORUM = 'examples/forum.txt';
const strictOut = await runJob(FORUM, { only: ['report'], minCount: 30 });
const lenientOut = await runJob(FORUM, { only: ['report'], minCount: 1 });
const [strict, lenient] = [await openRun(strictOut), await openRun(lenientOut)];

describe('a pair below the run’s minimum', () => {
  const missplits = readCsv(`${lenientOut}/missplits.csv`);
  const [{ left: node, right: piece }] = missplits.filter(({ count }) => count < 30);
  const verdictsOf = (found) => Object.fromEntries(found.map((one) => [one.word, one.missplit]));

  it.each(['left', 'right'])('gets the verdict of a run that lists it, on the %s', async (side) => {
    const nodes = new Set(missplits.map((row) => (side === 'left' ? row.right : row.left)));
    expect(nodes.size).toBeGreaterThan(3);
    for (const word of [...[...nodes].slice(0, 8), '的']) {
      const found = await strict.collocates(word, { side, minCount: 1, missplits: true });
      expect(found.filter(({ unjudged }) => unjudged)).toEqual([]);
      expect(verdictsOf(found)).toEqual(
        verdictsOf(await lenient.collocates(word, { side, missplits: true })),
      );
    }
  });

  it('is judged in a window, and in a comparison', async () => {
    const options = { window: { left: 2, right: 2 }, minCount: 1 };
    const found = await strict.collocates(node, options);
    expect(wordsOf(found)).not.toContain(piece);
    expect(found).toEqual(await lenient.collocates(node, options));

    const other = await runJob(fileWith('a.txt', `${node} 的\n`.repeat(4)), { only: ['report'] });
    const differences = await strict.compare(await openRun(other), { word: node });
    expect(differences).toEqual(await lenient.compare(await openRun(other), { word: node }));
    expect(differences.map(({ item }) => item)).toContain('的');
    expect(differences.map(({ item }) => item)).not.toContain(piece);
  });

  it('is held back, counted and marked if the corpus is too large to judge it', () => {
    const large = folderWith();
    cpSync(strictOut, large, { recursive: true });
    const record = readJson(`${large}/run.json`);
    record.totals.words = MOST_WORDS_JUDGED + 1;
    writeFileSync(`${large}/run.json`, JSON.stringify(record));
    const asked = ['collocates', large, node, '--min-count', 1];
    const { stdout, stderr } = dapei(...asked);
    expect(stdout).not.toContain(piece);
    expect(stderr).toMatch(/Left out \d+ unjudged[^]*lower --min-count/);
    expect(jsonOf(...asked, '--all')).toContainEqual(
      expect.objectContaining({ right: piece, verdict: 'unjudged' }),
    );
  });
});

it('marks every row of a run that judged nothing', async () => {
  const out = await runJob(fileWith('a.txt', '三 浦春馬\n'.repeat(9) + '年\n'.repeat(50_000)));
  const run = await openRun(out);
  expect(await run.collocates('三')).toMatchObject([{ word: '浦春馬', unjudged: true }]);
  const { stdout, stderr } = dapei('collocates', out, '三', '--format', 'csv');
  expect(parse(stdout, { bom: true, columns: true })).toMatchObject([{ verdict: 'unjudged' }]);
  expect(stderr).toMatch(/1 unjudged row.*collocations among --only/);
  const rows = jsonOf('compare', out, lenientOut, '--pairs', '--top', 1);
  expect(rows.map(({ verdict }) => verdict)).toEqual(['unjudged', undefined]);
});

describe('with --fold', async () => {
  const text = '臺北 ＡＰＰ 商店 ， 下載 臺灣 地圖\n台北 App 商店 ， 下載 台灣 地圖\n'.repeat(4);
  const corpus = fileWith('a.txt', `${text}${'下載 軟體\n'.repeat(4)}`);
  const merging = { only: ['report', 'iterate'], iterateRounds: 1, iterateThreshold: 0 };
  const out = await runJob(corpus, { ...merging, fold: true });
  const run = await openRun(out);
  const stopWords = fileWith('stop.txt', '臺灣\nＡＰＰ\n');

  it('stop words are folded, in a run and in a query', async () => {
    const stopped = await runJob(corpus, { only: ['collocations'], fold: true, stopWords });
    expect(readCsv(`${stopped}/pairs.csv`)).toMatchObject([{ left: '下載', right: '軟體' }]);
    expect(readCsv(`${stopped}/collocations.csv`)).toMatchObject([{ right: '軟體' }]);
    expect(jsonOf('collocates', out, '下載', '--stop-words', stopWords)).toMatchObject([
      { right: '軟體' },
    ]);
    expect(wordsOf(await run.collocates('下載', { stopWords: new Set(['臺灣']) }))).toEqual([
      '軟體',
    ]);
  });

  it('the word of every query is folded', async () => {
    expect((await run.network('ＡＰＰ')).nodes).toMatchObject([{ word: 'app' }, { word: '商店' }]);
    expect(await run.trace('臺北APP商店')).toMatchObject({ count: 8 });
    expect((await run.concordance('APP商店，下載臺灣')).total).toBe(8);
    expect(await run.suggest('臺灣')).toEqual([]);
  });

  it('a term list and a ranking are folded', () => {
    const terms = fileWith('terms.txt', '下載臺灣地圖\n');
    const { scores } = JSON.parse(
      dapei('evaluate', out, '--terms', terms, '--ranking', terms, '--json').stdout,
    );
    expect(scores.map(({ hits }) => hits)).toEqual([1, 1]);
  });

  it('a spelling is no difference from a run that is not folded', async () => {
    const plain = await openRun(await runJob(corpus, merging));
    expect(await run.compare(plain, { pairs: true })).toEqual([]);
    expect(await plain.compare(run, { word: '下載' })).toEqual([]);
  });

  it.each([
    ['raw', '到臺北鳥店\n到台北鳥店\n到ＱＱ糖店\n', '--raw'],
    ['segmented', '到 臺北 鳥 店\n到 台北 鳥 店\n到 ＱＱ 糖 店\n', '--segmented'],
  ])('a user dictionary holds for every spelling in %s text', (_, lines, flag) => {
    const dictionary = ['--user-dictionary', fileWith('words.txt', '臺北鳥店\nQq糖店\n')];
    expect(dapei('segment', fileWith('a.txt', lines), flag, '--fold', ...dictionary).stdout).toBe(
      '到 台北鳥店\n到 台北鳥店\n到 qq糖店\n',
    );
  });
});

describe('options', () => {
  const collocates = (options) => () => lenient.collocates('的', options);
  it.each([
    [/^window must be .*left: 3.*\[ 3, 3 \]/, collocates({ window: [3, 3] })],
    [/^window must be/, collocates({ window: { left: 0, right: 0 } })],
    [/^side must be one of left, right.*'both'/, collocates({ side: 'both' })],
    [/^by must be one of .*log_dice/, collocates({ by: 'pmi' })],
    [/^weights must be/, collocates({ weights: { mi: 1e308 } })],
    [/^weights must be/, collocates({ weights: { pmi: 1 } })],
    [/^by must be/, collocates({ by: { mi: NaN } })],
    [/by or weights, but not both/, collocates({ by: 't', weights: { mi: 1 } })],
    [/^top must be/, collocates({ top: 1.5 })],
    [/^stopWords must be a list/, collocates({ stopWords: 'stop.txt' })],
    [/^tags must be a list/, collocates({ tags: 'N*' })],
    [/"mincount".*minCount/, collocates({ mincount: 2 })],
    [/^The options must be an object/, collocates('left')],
    [/^The word must be .* missing/, () => lenient.collocates()],
    [/^The phrase must be/, () => lenient.concordance(' ')],
    [/^sort must be/, () => lenient.concordance('的', { sort: 'up' })],
    [/^The other run must be/, () => lenient.compare(strictOut)],
    [/Give the word too/, () => lenient.compare(strict, { side: 'left' })],
    [/^round must be/, () => lenient.trace('的', { round: 0 })],
    [/^The folder must be/, () => openRun()],
    [/^The text must be/, () => segment(['字'])],
    [/^minCount must be/, async () => scorePairs([], { minCount: '2' })],
    [/^Each sentence must be/, async () => scorePairs([[1, 2]])],
  ])('are refused in the library: %s', async (message, ask) => {
    const error = await ask().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  it.each([
    [['--weights', 'mi=1e308', '--format', 'csv'], /--weights must be numbers from/],
    [['--min-count', 'few'], /--min-count must be a whole number.*few/],
    [['--side', 'left', '--window', '3'], /--side or --window, but not both/],
  ])('are refused by their flags on the command line: %s', (flags, message) => {
    expect(dapei('collocates', lenientOut, '的', ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });

  it('top and weights work in the library', async () => {
    const weights = { mi: -1, t: 0.5 };
    const all = await lenient.collocates('的', { by: weights });
    expect(all).not.toEqual(await lenient.collocates('的'));
    expect(await lenient.collocates('的', { weights, top: 3 })).toEqual(all.slice(0, 3));
    const other = await openRun(await runJob('examples/judgments.jsonl'));
    const differences = await lenient.compare(other, { pairs: true });
    expect(await lenient.compare(other, { pairs: true, top: 1 })).toEqual([
      differences[0],
      differences.at(-1),
    ]);
  });
});

describe('control characters of a corpus', async () => {
  const id = 'a\x1b]0;x\x07\x9b\u202e\r';
  const record = JSON.stringify({ id, text: '法院 裁\x07定\x9b 確定' });
  const corpus = fileWith('a.jsonl', `${record}\n`.repeat(4));
  const out = await runJob(corpus, {
    only: ['report', 'iterate'],
    segmented: true,
    iterateRounds: 1,
    iterateThreshold: 0,
  });

  it.each([
    ['a table', ['concordance', out, '法院']],
    ['CSV', ['concordance', out, '法院', '--format', 'csv']],
    ['JSON', ['collocates', out, '法院', '--all', '--format', 'json']],
    ['a network', ['network', out, '法院', '--json']],
    ['a sheet', ['sheet', out]],
    ['segmented text', ['segment', corpus, '--segmented']],
    ['an error', ['segment', '裁\x1b.txt']],
    ['a usage error', ['segment', '--裁\x1b.txt']],
  ])('do not reach a pipe in %s', (_, args) => {
    const { stdout, stderr } = dapei(...args);
    expect(stdout + stderr).toContain('裁');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  });

  it('come back whole from JSON', () => {
    expect(jsonOf('concordance', out, '法院')[0].document).toBe(id);
  });
});
