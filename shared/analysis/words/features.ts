// Which weights go to which cells of the lattice. The trainer and the cutter both ask here.
// Each string of the trie has one row of weights, in which all that is known of it is summed.

import { CELLS, CLOSE, OPEN, PAD, ROOM, SHORT } from './layout.ts';
import { Kind, RARE, type Symbols } from './symbols.ts';
import { childOf, NONE, ROOT, valueAt, type Trie } from './trie.ts';

const SHARED_ROW = ['cut one before', 'cut before', 'cut after', 'cut one after', 'is a word'];
/** What the weights in the row of a single symbol score. */
export const SYMBOL_ROW = [
  ...SHARED_ROW,
  ...['starts 2', 'starts 3', 'starts 4', 'ends 2', 'ends 3', 'ends 4'],
  ...['starts more', 'ends more', 'is a suffix', 'is a prefix'],
];
/** And in that of a longer string. A pair has one inner gap, so its next two weights score each symbol as a word. */
export const STRING_ROW = [
  ...SHARED_ROW,
  ...['cut after first', 'cut before last', 'cut between', 'takes a suffix', 'takes a prefix'],
];
/** The features that no one string has. They are hashed into the weights before the rows. */
export const PATTERNS = [
  ...['four kinds', 'three kinds, for the middle one as a word', 'repeats'],
  ...['kind, symbol', 'symbol, kind', 'before a number, unit', 'unit, next', 'numerals, unit'],
  ...['two classes', 'class, symbol', 'symbol, class'],
  ...[
    'class, symbol as a word',
    'symbol as a word, class',
    'three classes, for the middle one as a word',
  ],
];
export const HASHED = 1 << 18;

/** A trie's value: where the string's row starts, and its class if it is an established word, or else 0. */
export const rowValue = (row: number, wordClass: number): number => (row << 6) | wordClass;
export const classOf = (value: number): number => value & 63;
const rowOf = (value: number) => value >> 6;

export interface FeatureSink {
  add(cell: number, weight: number): void;
}

const hashed = (pattern: number, one: number, other: number) =>
  Math.imul(Math.imul((one << 16) | other, 0x9e3779b1) ^ (pattern << 20), 0x85ebca6b) >>> 14;

export class Features {
  private readonly nodes = new Int32Array(ROOM);
  private readonly rows = new Int32Array(ROOM);
  /** The class and the length of the longest established word that starts at each gap, and that ends there. */
  private readonly starting = new Uint8Array(ROOM);
  private readonly ending = new Uint8Array(ROOM);

  constructor(
    private readonly trie: Trie,
    private readonly sink: FeatureSink,
  ) {}

  extract(symbols: Symbols): void {
    this.ofSymbols(symbols);
    this.ofStrings(symbols);
    this.ofPatterns(symbols);
  }

  private ofSymbols({ codes, end }: Symbols): void {
    const { trie, sink, nodes, rows, starting, ending } = this;
    for (let i = PAD - 1, at = i * CELLS; i <= end; i++, at += CELLS) {
      nodes[i] = childOf(trie, ROOT, codes[i]) || childOf(trie, ROOT, RARE);
      const value = valueAt(trie, nodes[i]);
      const row = (rows[i] = rowOf(value));
      starting[i] = ending[i + 1] = classOf(value);
      sink.add(at - CELLS, row);
      sink.add(at, row + 1);
      sink.add(at + CELLS, row + 2);
      sink.add(at + 2 * CELLS, row + 3);
      sink.add(at + 1, row + 4);
      sink.add(at + 2, row + 5);
      sink.add(at + 3, row + 6);
      sink.add(at + 4, row + 7);
      sink.add(at - CELLS + 2, row + 8);
      sink.add(at - 2 * CELLS + 3, row + 9);
      sink.add(at - 3 * CELLS + 4, row + 10);
      sink.add(at + OPEN, row + 11);
      sink.add(at + CELLS + CLOSE, row + 12);
    }
  }

  private ofStrings({ codes, end }: Symbols): void {
    const { trie, sink, nodes, rows, starting, ending } = this;
    for (let i = PAD - 1, at = i * CELLS; i < end; i++, at += CELLS) {
      for (let length = 2, node = nodes[i]; i + length <= end + 1; length++) {
        node = childOf(trie, node, codes[i + length - 1]);
        if (node === NONE) break;
        const value = valueAt(trie, node);
        if (value === 0) continue;
        const row = rowOf(value);
        const past = at + length * CELLS;
        sink.add(at - CELLS, row);
        sink.add(at, row + 1);
        sink.add(past, row + 2);
        sink.add(past + CELLS, row + 3);
        if (length <= SHORT) sink.add(at + length, row + 4);
        sink.add(at + CELLS, row + 5);
        if (length === 2) {
          sink.add(at + 1, row + 6);
          sink.add(at + CELLS + 1, row + 7);
        } else sink.add(past - CELLS, row + 6);
        for (let gap = at + 2 * CELLS; gap < past - CELLS; gap += CELLS) sink.add(gap, row + 7);
        if (classOf(value) === 0) continue;
        starting[i] = classOf(value) | (Math.min(length - 1, 2) << 6);
        if (ending[i + length] < 64) ending[i + length] = starting[i];
        if (length >= SHORT) continue;
        sink.add(at + length + 1, row + 8);
        sink.add(at + length + 1, rows[i + length] + 13);
        sink.add(at - CELLS + length + 1, row + 9);
        sink.add(at - CELLS + length + 1, rows[i - 1] + 14);
      }
    }
  }

  private ofPatterns({ codes, kinds, end }: Symbols): void {
    const { sink, starting, ending } = this;
    for (let i = PAD, at = i * CELLS, numerals = 0; i < end; i++, at += CELLS) {
      const left = codes[i - 1];
      const right = codes[i];
      const leftKind: Kind = kinds[i - 1];
      const rightKind: Kind = kinds[i];
      const three = (leftKind << 6) | (rightKind << 3) | kinds[i + 1];
      sink.add(at, hashed(0, kinds[i - 2], three));
      sink.add(at + 1, hashed(1, 0, three));
      sink.add(at, hashed(8, ending[i], starting[i]));
      sink.add(at, hashed(9, ending[i], right));
      sink.add(at, hashed(10, left, starting[i]));
      sink.add(at + 1, hashed(11, ending[i], right));
      sink.add(at + 1, hashed(12, right, starting[i + 1]));
      sink.add(at + 1, hashed(13, (ending[i] << 8) | starting[i], starting[i + 1]));
      const repeats =
        Number(left === right) |
        (Number(codes[i - 2] === right) << 1) |
        (Number(left === codes[i + 1]) << 2) |
        (Number(codes[i - 2] === left) << 3) |
        (Number(right === codes[i + 1]) << 4);
      if (repeats !== 0) sink.add(at, hashed(2, repeats, three >> 3));
      if (leftKind > Kind.Han) sink.add(at, hashed(3, leftKind, right));
      if (rightKind > Kind.Han) sink.add(at, hashed(4, left, rightKind));
      if (rightKind === Kind.Numeral || rightKind === Kind.Digit) numerals++;
      else if (numerals > 0) {
        sink.add(at, hashed(5, codes[i - numerals - 1], right));
        sink.add(at, hashed(6, right, codes[i + 1]));
        sink.add(at, hashed(7, Math.min(numerals, 4), right));
        numerals = 0;
      }
    }
  }
}
