import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  adjustedInformation,
  expectedInformation,
  totalInformation,
} from '../shared/counts/measures/information.ts';
import { ALL_MEASURES } from '../shared/counts/measures/table-measures.ts';
import { ami, tableMi } from './support/naive.ts';

const fromCells = (o, o12, o21, o22) => [o, o + o12, o + o21, o + o12 + o21 + o22];

it.each([
  ['delta_p_2_1', fromCells(5610, 168938, 2257, 10233063), 0.032, 3, 'Gries 2013'],
  ['delta_p_1_2', fromCells(5610, 168938, 2257, 10233063), 0.697, 3, 'Gries 2013'],
  ['mi', fromCells(8, 1097, 36, 14998859), 11.3, 1, 'Church and Hanks 1990'],
  ['t', fromCells(8, 15820, 4667, 14287173), 0.999932, 6, 'Manning and Schütze 1999'],
  ['g2', fromCells(10, 0, 3, 31764), 167.23, 2, 'Dunning 1993'],
  ['chi2', fromCells(3, 0, 0, 31774), 31777, 0, 'Dunning 1993'],
  ['npmi', fromCells(10, 0, 0, 90), 1, 10, 'Bouma 2009'],
  ['npmi', fromCells(1, 9, 9, 81), 0, 10, 'Bouma 2009'],
  ['log_ratio', fromCells(8, 92, 10, 990), 3, 10, 'eight times as likely, by its definition'],
  ['g2', [7, 15334, 120, 191998], -0.829802488929075, 10, 'the UCS toolkit'],
  ['chi2', [7, 15334, 120, 191998], -0.757555937349874, 10, 'the UCS toolkit'],
  ['mi3', [7, 15334, 120, 191998], 1.55375411985406 / Math.log10(2), 12, 'the UCS toolkit'],
  ['dice', [7, 15334, 120, 191998], 0.00090591432638799, 15, 'the UCS toolkit'],
  ['t', [7, 15334, 120, 191998], -0.976603439999581, 12, 'the UCS toolkit'],
])('%s agrees with a published value', (name, counts, expected, digits, source) => {
  expect(ALL_MEASURES[name](...counts), source).toBeCloseTo(expected, digits);
});

// o, r, c, p, and MI, E[MI] and AMI as scikit-learn 1.9.1 computes them.
it.each([
  [1, 2, 3, 20, 0.039445483491267475, 0.026527795678291617, 0.03718730302422421],
  [2, 2, 3, 20, 0.22960584814722632, 0.026527795678291617, 0.5846189491547896],
  [0, 5, 5, 20, 0.08494951839769882, 0.030983747500149275, 0.10156324268683188],
  [5, 5, 5, 20, 0.5623351446188083, 0.030983747500149275, 1.0],
  [2, 2, 5, 20, 0.15683005663913377, 0.03158032649548942, 0.30390924064173325],
  [0, 2, 3, 1000, 6.015044143531552e-6, 3.3679294282396046e-5, -0.0015906865151127775],
  [50, 100, 250, 1000, 0.016284847410924036, 0.0005037507129256381, 0.03560674117105568],
  [4, 4, 500, 1000, 0.0027806208723455336, 0.0006081184003274591, 0.006051464946915634],
  [1, 10000, 25000, 100000, 0.030484575458456488, 5.000365214646787e-6, 0.06869347823112303],
  [0, 100000, 250000, 1000000, 0.030577122970782467, 5.000036660096794e-7, 0.06891150136009816],
  [4, 4, 500000, 1000000, 2.7725967216187184e-6, 6.081975834317331e-7, 6.244662822110126e-6],
])(
  'MI, E[MI] and AMI of %i, %i, %i, %i agree with scikit-learn',
  (o, r, c, p, mi, expected, adjusted) => {
    expect(totalInformation(o, r, c, p) / p).toBeCloseTo(mi, 12);
    expect(expectedInformation(r, c, p) / p / expected).toBeCloseTo(1, 5);
    expect(adjustedInformation(o, r, c, p)).toBeCloseTo(adjusted, 8);
  },
);

it('gives the MI and AMI of a full sum, on any table', () => {
  const cell = fc.integer({ min: 0, max: 300 });
  const table = fc.tuple(
    fc.integer({ min: 1, max: 300 }),
    cell,
    cell,
    fc.integer({ min: 1, max: 50_000 }),
  );
  fc.assert(
    fc.property(table, (cells) => {
      const counts = fromCells(...cells);
      expect(totalInformation(...counts) / counts[3]).toBeCloseTo(tableMi(...counts), 12);
      expect(adjustedInformation(...counts)).toBeCloseTo(ami(...counts), 8);
    }),
    { numRuns: 300 },
  );
});
