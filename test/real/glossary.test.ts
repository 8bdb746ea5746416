import { expect, it } from 'vitest';
import { lrap } from '../../shared/products/evaluation/metrics.ts';
import { readCsv, readJson } from '../support/files.ts';
import { runCli } from '../support/run.ts';

const MATERIAL = process.env.DAPEI_MATERIAL ?? '../shared';

it("gives scikit-learn's LRAP wherever some candidate is relevant", () => {
  const cases = readJson(`${MATERIAL}/reference/lrap.json`).filter(({ labels }) =>
    labels.includes(1),
  );
  expect(cases.length).toBeGreaterThan(10);
  for (const { labels, scores, expected } of cases)
    expect(lrap(scores.map((score, i) => ({ score, relevant: labels[i] === 1 })))).toBeCloseTo(
      expected,
      12,
    );
});

it('finds legal terms in the judgments, and no cut-off pieces, dates, names or long numbers', () => {
  const rows = readCsv(
    `${runCli(`${MATERIAL}/corpora/judgments`, '--only', 'glossary')}/glossary.csv`,
  );
  const terms = rows.slice(0, 2000).map(({ term }) => term);
  expect(terms).toEqual(
    expect.arrayContaining([
      '不當得利',
      '存證信函',
      '易科罰金',
      '交互詰問',
      '區分所有權人',
      '所有權移轉登記',
      '民事訴訟法',
      '第二級毒品',
    ]),
  );
  expect(terms.filter((term) => /第$|\d|○|^日書記官$|^騎乘車牌號碼$/.test(term))).toEqual([]);
  const identifying = /(\p{Nd}[- ]?){6}|[路街巷弄][\p{Nd}一二三四五六七八九十]+號|@/u;
  const witness = /(證人|訴外人|告訴人|被害人)(?!陳[述報])[陳林黃張李王吳劉蔡楊簡余胡馬凃汪童邵阮]/;
  for (const pattern of [identifying, witness])
    expect(rows.filter(({ term, example }) => pattern.test(`${term}，${example}`))).toEqual([]);
  expect(rows.filter(({ example }) => example.includes('○')).length).toBeLessThan(rows.length / 30);
}, 300_000);
