import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { MATERIAL } from '../../training/workshop.ts';
import { readCsv, readJson } from '../support/files.ts';
import { clausesOf, pairsOf } from '../support/naive.ts';
import { dapei, runCli } from '../support/run.ts';

const PTT = `${MATERIAL}/corpora/ptt.txt.gz`;
const runs = { judgments: runCli(`${MATERIAL}/corpora/judgments`), ptt: runCli(PTT) };
const countsIn = (out) =>
  new Map(
    readCsv(`${out}/pairs.csv`).map((row) => [`${row.left} ${row.right}`, Number(row.count)]),
  );

it.each(Object.entries(runs))('takes the %s through every stage', (_, out) => {
  const summary = readJson(`${out}/grid/summary.json`);
  expect(summary).toMatchObject({ labels: 'detector', vectors: 41 ** 3 - 1 });
  expect(readCsv(`${out}/grid/optimal.csv`)).toHaveLength(Math.min(1000, summary.optimal_count));
  const lengths = readCsv(`${out}/iterate/ami/rounds.csv`).map((row) =>
    Number(row.units_per_clause),
  );
  expect(new Set(lengths).size).toBe(10);
  expect(lengths).toEqual(lengths.toSorted((a, b) => b - a));
  expect(readFileSync(`${out}/report.html`, 'utf8')).toContain(summary.too_few ?? summary.verdict);
});

describe('the judgments', () => {
  it('are read whole, rejoined and segmented', () => {
    expect(readJson(`${runs.judgments}/run.json`).totals.documents).toBe(18_113);
    const counts = countsIn(runs.judgments);
    expect(counts.get('強制 執行')).toBeGreaterThan(3000);
    expect(counts.has('主 文')).toBe(false);
    expect(counts.get('日 書記官') ?? 0).toBeLessThan(100);
  });

  it('give legal terms as merged units', () => {
    const units = readCsv(`${runs.judgments}/iterate/ami/units-1.csv`).map(({ unit }) => unit);
    expect(units).toEqual(expect.arrayContaining(['強制執行', '言詞辯論']));
  });
});

describe('the forum posts', () => {
  it('have the counts of a naive count', () => {
    const pairs = pairsOf(clausesOf(gunzipSync(readFileSync(PTT)).toString())).filter(
      ({ count }) => count >= 4,
    );
    expect(countsIn(runs.ptt)).toEqual(
      new Map(pairs.map(({ left, right, count }) => [`${left} ${right}`, count])),
    );
    expect(readJson(`${runs.ptt}/run.json`).totals.documents).toBe(1252);
  });

  it('answer a query', () => {
    expect(dapei('collocates', runs.ptt, '三').stdout).toMatch(/\n三 +兄弟 /);
  });
});
