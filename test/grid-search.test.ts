import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../shared/base/arrays/columns.ts';
import { seededRandom } from '../shared/base/arrays/random.ts';
import { Problem } from '../shared/products/grid/problem.ts';
import { SampledGrid } from '../shared/products/grid/sampled-grid.ts';
import { mergePartitions, searchPartition } from '../shared/products/grid/search.ts';
import { levelsOf, sampleSize } from '../shared/products/grid/weights.ts';
import { doubledRanks, everyVector, searchGrid } from './support/naive.ts';

/** Measures that partly agree, with ties and perhaps twins. Rows near the top tend to be correct. */
function tableOf({ seed, rows, measures, values, twins }) {
  const random = seededRandom(seed);
  const strength = range(rows).map(random);
  const ranks = range(measures).map(() =>
    doubledRanks(strength.map((common) => Math.floor(values * (common + random())))),
  );
  for (let i = 1; i <= twins && i < measures; i++) ranks[i] = ranks[0];
  const share = random();
  return {
    ranks,
    correct: strength.map((common) => Number(common > 1 - 30 / rows && random() < share)),
  };
}

function search({ ranks, correct }, step, top, options) {
  const problem = new Problem(
    ranks.map((column) => Int32Array.from(column)),
    Uint8Array.from(correct),
    levelsOf(step),
    top,
  );
  const results = range(options.partitions).map((partition) =>
    searchPartition(problem, options, partition),
  );
  return { problem, ...mergePartitions(problem, options, results) };
}

function weightsOf(step) {
  const { scale } = levelsOf(step);
  return range(Math.floor(2 / step + 1e-9) + 1).map((i) => Math.round((i * step - 1) * scale) + 0);
}

function expectBruteForce(found, table, vectors, top) {
  const { best, optimal } = searchGrid(table.ranks, table.correct, vectors, top);
  expect([found.best, found.count]).toEqual([best, optimal.length]);
  const kept = new Set(found.vectors.map(String));
  expect(kept.size).toBe(Math.min(1000, optimal.length));
  expect(optimal.filter((vector) => kept.has(String(vector)))).toHaveLength(kept.size);
}

const shapes = (rows, grids) =>
  fc.record({
    seed: fc.nat(),
    rows,
    grid: fc.constantFrom(...grids),
    values: fc.constantFrom(1, 3, 20, 1000),
    twins: fc.constantFrom(0, 0, 1, 2),
    top: fc.integer({ min: 1, max: 12 }),
    partitions: fc.integer({ min: 1, max: 7 }),
  });
const COARSE = [
  [1, 0.25],
  [2, 0.1],
  [2, 0.3],
  [3, 0.25],
  [3, 0.4],
  [4, 0.5],
  [6, 1],
  [5, 2],
];

it.each([
  ['small tables, some shorter than the top', fc.integer({ min: 1, max: 60 }), COARSE, 150],
  [
    'tables long enough to need witnesses',
    fc.integer({ min: 700, max: 1200 }),
    [
      [3, 0.2],
      [4, 0.5],
    ],
    8,
  ],
])('equals brute force on %s', (_, rows, grids, numRuns) => {
  fc.assert(
    fc.property(shapes(rows, grids), ({ grid: [measures, step], top, partitions, ...shape }) => {
      const table = tableOf({ ...shape, measures });
      expectBruteForce(
        search(table, step, top, { seed: 1, partitions }),
        table,
        everyVector(weightsOf(step), measures),
        top,
      );
    }),
    { numRuns },
  );
});

it('equals brute force on a sample, whose vectors are distinct and never zero', () => {
  fc.assert(
    fc.property(
      shapes(fc.integer({ min: 1, max: 300 }), COARSE),
      fc.constantFrom(0.01, 0.3, 0.99),
      ({ grid: [measures, step], top, partitions, ...shape }, sample) => {
        const table = tableOf({ ...shape, measures });
        const found = search(table, step, top, { seed: 5, sample, partitions });
        const draws = range(sampleSize(levelsOf(step), measures, sample)).map((draw) => ({
          point: [draw],
        }));
        const vectors = new SampledGrid(found.problem, 5, sample).vectorsOf({ sample: draws });
        const grid = new Set(everyVector(weightsOf(step), measures).map(String));
        expect(new Set(vectors.map(String).filter((vector) => grid.has(vector))).size).toBe(
          draws.length,
        );
        expectBruteForce(found, table, vectors, top);
      },
    ),
  );
});

it('keeps the same vectors however the search is cut, and others for another seed', () => {
  const table = tableOf({ seed: 3, rows: 200, measures: 5, values: 1000, twins: 1 });
  const kept = (seed, partitions) => search(table, 0.125, 2, { seed, partitions }).vectors;
  expect(kept(0, 1)).toHaveLength(1000);
  expect(kept(0, 13)).toEqual(kept(0, 1));
  expect(kept(1, 1)).not.toEqual(kept(0, 1));
});
