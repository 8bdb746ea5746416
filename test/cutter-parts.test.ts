import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordErrors } from '../bench/word-errors.ts';
import { Lattice } from '../shared/analysis/words/lattice.ts';
import { CELLS, CLOSE, GAP, OPEN, PAD, SHORT } from '../shared/analysis/words/layout.ts';
import { childOf, NONE, ROOT, trieOf, valueAt } from '../shared/analysis/words/trie.ts';
import { range, sum } from '../shared/base/arrays/columns.ts';
import { addExpectations, CUT, FREE, JOINED } from '../training/words/expectations.ts';

const seeded = { seed: 1, numRuns: 60 };
const anyCells = fc.tuple(
  fc.integer({ min: PAD + 1, max: PAD + 9 }),
  fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 20 * CELLS, maxLength: 20 * CELLS }),
);

/** Every way to cut, with its cuts and the cells that it uses. */
const waysTo = (end) =>
  range(1 << (end - PAD - 1)).map((bits) => {
    const cuts = range(end + 1).filter(
      (i) => i === PAD || i === end || (i > PAD && (bits >> (i - PAD - 1)) & 1),
    );
    const used = cuts.slice(1).flatMap((past, k) => {
      const first = cuts[k];
      const word =
        past - first <= SHORT
          ? [first * CELLS + past - first]
          : [first * CELLS + OPEN, past * CELLS + CLOSE];
      return [...word, past * CELLS + GAP];
    });
    return { cuts, used };
  });

test('margins are those of trying every way to cut', () => {
  const lattice = new Lattice();
  fc.assert(
    fc.property(anyCells, ([end, cells]) => {
      lattice.cells.set(cells);
      lattice.solve(end);
      const ways = waysTo(end);
      const best = (keep) =>
        Math.max(
          ...ways
            .filter(({ cuts }) => keep(cuts))
            .map(({ used }) => sum(used.map((cell) => cells[cell]))),
        );
      for (let i = PAD + 1; i < end; i++)
        expect(lattice.margins[i]).toBe(
          best((cuts) => cuts.includes(i)) - best((cuts) => !cuts.includes(i)),
        );
    }),
    seeded,
  );
});

test("the trainer's expectations are those of summing every way that the labels allow", () => {
  const anyGaps = fc.array(fc.constantFrom(CUT, JOINED, FREE, FREE), {
    minLength: 20,
    maxLength: 20,
  });
  fc.assert(
    fc.property(anyCells, anyGaps, ([end, cells], known) => {
      const gaps = Uint8Array.from(range(end + 1), (i) => (i <= PAD || i === end ? CUT : known[i]));
      const odds = Float64Array.from(cells, (score) => Math.exp(score / 300));
      const ways = waysTo(end).filter(({ cuts }) =>
        gaps.every((gap, i) => i < PAD || gap !== (cuts.includes(i) ? JOINED : CUT)),
      );
      const weights = ways.map(({ used }) =>
        used.reduce((product, cell) => product * odds[cell], 1),
      );
      const left = new Float64Array(odds.length);
      addExpectations(odds, gaps, 1, left);
      const total = sum(weights);
      ways.forEach(({ used }, i) => used.forEach((cell) => (left[cell] -= weights[i] / total)));
      expect(Math.max(...left.map(Math.abs))).toBeLessThan(1e-9);
    }),
    seeded,
  );
});

test('a trie holds what a map holds', () => {
  const anyKey = fc.string({
    unit: fc.constantFrom(...'aq法\0\uffff'),
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(
      fc.array(anyKey, { maxLength: 200, size: 'max' }),
      fc.array(anyKey),
      (keys, others) => {
        const map = new Map(keys.map((key, i) => [key, i + 1]));
        const trie = trieOf(map);
        for (const key of [...keys, ...others]) {
          const node = [...key].reduce(
            (at, unit) => at && childOf(trie, at, unit.charCodeAt(0)),
            ROOT,
          );
          expect(node === NONE ? 0 : valueAt(trie, node)).toBe(map.get(key) ?? 0);
        }
      },
    ),
    seeded,
  );
});

test('only a word that takes part of another straddles', () => {
  const errors = wordErrors(
    '全部 分析 ， 終止 契約 了'.split(' '),
    '全 部分 析 終止契約 了'.split(' '),
  );
  expect(errors).toEqual({ missed: 0.8, wrong: 0.8, straddling: 0.2 });
});
