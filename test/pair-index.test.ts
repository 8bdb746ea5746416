import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PairIndex } from '../shared/counts/pair-index.ts';

it('numbers pairs as a Map does', () => {
  const number = fc.oneof(fc.integer({ min: -3, max: 30 }), fc.integer());
  fc.assert(
    fc.property(fc.array(fc.tuple(number, number), { maxLength: 900, size: 'max' }), (pairs) => {
      const [index, map] = [new PairIndex(), new Map()];
      for (const [a, b] of pairs) {
        expect(index.find(a, b)).toBe(map.get(`${a} ${b}`) ?? -1);
        if (!map.has(`${a} ${b}`)) map.set(`${a} ${b}`, map.size);
        expect(index.add(a, b)).toBe(map.get(`${a} ${b}`));
      }
    }),
  );
});
