import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { fileWith, folderWith, jsonLines, readCsv, readJson } from './support/files.ts';
import { dapei, runCli } from './support/run.ts';

const LINES = '法院 裁定\n'.repeat(30_000);
const badUtf8 = Buffer.concat([
  Buffer.from(LINES),
  Buffer.of(0xa4, 0x40, 0x0a),
  Buffer.from(LINES),
  Buffer.of(0xff),
]);
const records = jsonLines(Array(9000).fill('法院 裁定'));

describe('bad input stops the run with status 2, the place and the remedy', () => {
  it.each([
    ['a missing file', () => ['nowhere.txt'], /nowhere\.txt: no such file.*Check the path/],
    ['an empty file', () => [fileWith('empty.txt', '')], /empty\.txt: the corpus is empty/],
    [
      'a file of punctuation',
      () => [fileWith('dots.txt', '。。。\n')],
      /dots\.txt: the corpus is empty/,
    ],
    [
      'invalid UTF-8',
      () => [fileWith('a.txt', badUtf8), '--shard-size', '50k'],
      /a\.txt:30001: .*UTF-8/,
    ],
    [
      'invalid UTF-8 in gzip',
      () => [fileWith('a.gz', gzipSync(badUtf8)), '--shard-size', '50k'],
      /a\.gz:30001: .*UTF-8/,
    ],
    [
      'cut-off gzip',
      () => [fileWith('a.gz', gzipSync(LINES).subarray(0, 300))],
      /a\.gz: .*cut short/,
    ],
    [
      'an early broken line',
      () => [fileWith('a.jsonl', '{"text":"好"}\n\n{"text":\n')],
      /a\.jsonl:3: .*JSON.*Mend/,
    ],
    [
      'a late broken line',
      () => [fileWith('a.jsonl', `${records}{\n${records}[`), '--shard-size', '9k'],
      /a\.jsonl:9001: .*JSON/,
    ],
    [
      'a missing field',
      () => [fileWith('a.jsonl', '{"text":"好"}\n{"body":"好"}')],
      /a\.jsonl:2: .*"text".*--text-field/,
    ],
    [
      'an unclear field',
      () => [fileWith('a.jsonl', '{"q":"問題","a":"答案"}')],
      /a\.jsonl: .*\(q, a\).*--text-field/,
    ],
    [
      'an unknown option',
      () => ['examples', '--min-cuont', '3'],
      /unknown option '--min-cuont'[^]*--min-count/,
    ],
    [
      'a wrong value',
      () => ['examples', '--min-count', 'many'],
      /--min-count must be a whole number.*"many"/,
    ],
    [
      'an unknown measure',
      () => ['examples', '--grid-measures', 'mi,pmi'],
      /--grid-measures must be .*log_dice.*"pmi"/,
    ],
    [
      'an unknown key',
      () => ['examples', '--config', fileWith('job.json', '{"mincount":3}')],
      /"mincount".*minCount/,
    ],
    ['no input', () => [], /INPUT must be/],
  ])('%s', (_, args, message) => {
    const out = folderWith();
    const { status, stderr } = dapei('run', ...args(), '--out', out);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(status).toBe(2);
    expect(existsSync(`${out}/run.json`)).toBe(false);
  });
});

it('gives what results it can for a tiny corpus, and says what it skipped', () => {
  const out = folderWith();
  const { status, stdout, stderr } = dapei(
    'run',
    fileWith('a.txt', '法院 裁定\n'.repeat(5)),
    '--out',
    out,
  );
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(/^\[1\/\d+\] Plan shards[^]*Skipped the grid[^]*Skipped every AMI round/);
  expect(readCsv(`${out}/pairs.csv`)).toMatchObject([{ left: '法院', right: '裁定', count: '5' }]);
  expect(readFileSync(`${out}/report.html`, 'utf8')).toContain('裁定');
});

it('takes a job from a config file, with flags over it', () => {
  const config = fileWith(
    'job.json',
    JSON.stringify({ inputs: ['examples/forum.txt'], only: ['pairs'], minCount: 9, seed: 3 }),
  );
  const { job } = readJson(`${runCli([], '--config', config, '--min-count', 2)}/run.json`);
  expect(job).toMatchObject({
    inputs: ['examples/forum.txt'],
    only: ['pairs'],
    minCount: 2,
    seed: 3,
  });
});

describe('dapei collocates', () => {
  const text =
    '三 浦春馬\n'.repeat(4) + '三 年\n'.repeat(12) + '一 年\n'.repeat(12) + 'No 三\n'.repeat(4);
  const out = runCli(fileWith('a.txt', text), '--only', 'pairs');

  it('aligns the right collocates by MI', () => {
    expect(dapei('collocates', out, '三').stdout).toBe(
      [
        'left  right   count     mi  rank  verdict\n',
        '三    浦春馬      4  1.678     1  unjudged\n',
        '三    年         12  0.678     2  unjudged\n',
      ].join(''),
    );
  });

  it('takes a side, a measure and a length', () => {
    expect(dapei('collocates', out, '三', '--side', 'left').stdout).toMatch(/\nNo +三 +4 /);
    expect(dapei('collocates', out, '三', '--by', 'dice', '--top', 1).stdout).toMatch(
      /\n三 +年 +12 +0\.545 +1 +unjudged\n$/,
    );
  });

  it('refuses a folder with no run', () => {
    expect(dapei('collocates', folderWith(), '三')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no finished run'),
    });
  });
});

it.each([
  ['a flag', () => ['--iterate-measures', 'both']],
  ['a job file', () => ['--config', fileWith('job.json', '{"iterateMeasures":"both"}')]],
])('takes "both" merge measures from %s', (_, args) => {
  const out = runCli('examples/forum.txt', '--only', 'iterate', '--iterate-rounds', 1, ...args());
  for (const measure of ['ami', 'mi'])
    expect(readCsv(`${out}/iterate/${measure}/rounds.csv`)).toHaveLength(1);
});
