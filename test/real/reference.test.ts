import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import {
  adjustedInformation,
  expectedInformation,
  totalInformation,
} from '../../shared/counts/measures/information.ts';
import { MEASURES } from '../../shared/counts/measures/pair-measures.ts';
import { TABLE_MEASURES } from '../../shared/counts/measures/table-measures.ts';
import { wordErrors } from '../../bench/word-errors.ts';
import { testTreebanks } from '../../training/treebanks.ts';
import { MATERIAL } from '../../training/workshop.ts';
import { fileWith, readJson } from '../support/files.ts';
import { dapei } from '../support/run.ts';

it('agrees with scikit-learn on every reference table', () => {
  const tables = readJson(`${MATERIAL}/reference/ami-2x2.json`);
  expect(tables.length).toBeGreaterThan(50);
  for (const { O11: o, f1: r, f2: c, N: p, mi_nats, emi_nats, ami } of tables) {
    expect(totalInformation(o, r, c, p) / p).toBeCloseTo(mi_nats, 12);
    // scikit-learn's log-gamma leaves it only about four digits on the largest tables.
    expect(expectedInformation(r, c, p) / p / emi_nats).toBeCloseTo(1, 3);
    expect(adjustedInformation(o, r, c, p)).toBeCloseTo(ami, 8);
  }
});

it('agrees with the UCS toolkit on every reference pair', () => {
  const options = {
    delimiter: '\t',
    columns: true,
    comment: '#',
    comment_no_infix: true,
    quote: false,
    cast: true,
  };
  const pairs = parse(readFileSync(`${MATERIAL}/reference/ucs-gold.tsv`), options);
  expect(pairs).toHaveLength(94);
  for (const pair of pairs) {
    const counts = [pair.f, pair.f1, pair.f2, pair.N];
    expect(MEASURES.mi(...counts) * Math.log10(2)).toBeCloseTo(pair['am.MI'], 10);
    expect(MEASURES.mi3(...counts) * Math.log10(2)).toBeCloseTo(pair['am.MI3'], 10);
    expect(MEASURES.t(...counts)).toBeCloseTo(pair['am.t.score'], 10);
    expect(MEASURES.dice(...counts)).toBeCloseTo(pair['am.Dice'], 10);
    expect(TABLE_MEASURES.g2(...counts)).toBeCloseTo(pair['am.log.likelihood'], 7);
    expect(TABLE_MEASURES.chi2(...counts)).toBeCloseTo(pair['am.chi.squared'], 7);
    expect(totalInformation(...counts) / Math.LN10).toBeCloseTo(pair['am.average.MI'], 7);
  }
});

it('cuts the treebanks so that under one word in 300 straddles a true boundary', () => {
  const gold = Object.values(testTreebanks()).flat();
  const { stdout } = dapei(
    'segment',
    fileWith('a.txt', gold.map((tokens) => tokens.join('')).join('\n')),
  );
  expect(wordErrors(gold.flat(), stdout.split(/\s+/)).straddling).toBeLessThan(1 / 300);
});
