import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { identity } from '../shared/base/arrays/columns.ts';
import { sortDescending } from '../shared/base/arrays/radix-sort.ts';
import { csvOf } from '../shared/base/text/csv.ts';
import { byCodePoint as compareTexts, sortByText } from '../shared/base/text/sort-strings.ts';
import { stringsOf } from '../shared/base/text/strings.ts';
import { decodeTable, encodeTable } from '../shared/store/table.ts';
import { byCodePoint } from './support/naive.ts';

const cellsOf = (cells) =>
  parse(
    Buffer.concat(
      Array.from(
        csvOf(
          ['x'],
          cells.map((cell) => [cell]),
        ),
        (chunk) => Buffer.from(chunk),
      ),
    ),
    { bom: true },
  )
    .slice(1)
    .flat();

it('writes numbers with eight significant digits, and whole numbers exactly', () => {
  const edges = [
    0,
    0.1,
    0.09999999999,
    0.999999999,
    9999.999999999,
    10_000,
    1e8,
    1e-9,
    2 ** 53 - 1,
  ];
  const number = fc.oneof(
    fc.constantFrom(...edges),
    fc.maxSafeInteger(),
    fc.double({ min: 1e-20, max: 1e12, noNaN: true }),
  );
  fc.assert(
    fc.property(number, fc.constantFrom(1, -1), (size, sign) => {
      const [cell] = cellsOf([sign * size]);
      expect(cell).toMatch(/^-?(0|[1-9]\d*)(\.\d*[1-9])?$/);
      expect(Math.abs(cell - sign * size)).toBeLessThanOrEqual(
        Number.isInteger(size) ? 0 : 5.1e-8 * size,
      );
    }),
    { numRuns: 2000 },
  );
});

it('writes numbers that are huge or not finite so that they read back', () => {
  const numbers = [2 ** 53, -1e21, 1e308, -Number.MAX_VALUE, Infinity, -Infinity, NaN, 7];
  expect(cellsOf(numbers).map(Number)).toEqual(numbers);
});

it('quotes text, and keeps a spreadsheet from running it', () => {
  expect(cellsOf(['a,"b"\nc', '=SUM(A1)', '+1', '-a', '@b', "'=c", 'a-b'])).toEqual([
    'a,"b"\nc',
    "'=SUM(A1)",
    "'+1",
    "'-a",
    "'@b",
    "''=c",
    'a-b',
  ]);
});

it('sorts scores as a stable comparison sort does', () => {
  const score = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constantFrom(0, -0, 1, -1),
  );
  fc.assert(
    fc.property(fc.array(score, { maxLength: 300, size: 'max' }), (scores) => {
      const expected = [...scores.keys()].sort((a, b) => Math.sign(scores[b] - scores[a]));
      expect([...sortDescending(identity(scores.length), Float64Array.from(scores))]).toEqual(
        expected,
      );
    }),
  );
});

it('sorts strings by code point', () => {
  const word = fc.string({ unit: fc.constantFrom('a', '一', '﨑', '𠮷'), maxLength: 6 });
  fc.assert(
    fc.property(fc.array(word, { maxLength: 500, size: 'max' }), (words) => {
      const order = sortByText(identity(words.length), stringsOf(words));
      expect([...order].map((id) => words[id])).toEqual(words.toSorted(byCodePoint));
      expect(words.toSorted(compareTexts)).toEqual(words.toSorted(byCodePoint));
    }),
  );
});

it('reads a stored table back, and refuses one with any byte changed or cut off', () => {
  const table = {
    a: Uint8Array.of(1, 2, 3),
    empty: new Uint32Array(0),
    b: Float64Array.of(0.5, 2 ** 40),
  };
  const bytes = new Uint8Array(Buffer.concat(encodeTable(table)));
  expect(decodeTable(bytes)).toEqual(table);
  for (let at = 0; at < bytes.length; at++) {
    expect(decodeTable(bytes.with(at, bytes[at] ^ 1))).toBeUndefined();
    expect(decodeTable(bytes.slice(0, at))).toBeUndefined();
  }
});
