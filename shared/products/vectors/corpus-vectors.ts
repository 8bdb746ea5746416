import { countBefore } from '../../base/arrays/binary-search.ts';
import { identity } from '../../base/arrays/columns.ts';
import { sortAscending } from '../../base/arrays/radix-sort.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import type { Similarity } from './dense-vectors.ts';

export type CollocateSide = 'left' | 'right';

/** A word's contexts in rising order, its left neighbours before its right ones, and their weights. */
interface SparseVector {
  contexts: number[];
  weights: number[];
}

/** Finds each word's rows in a pair table, and derives vectors from them. */
export class CorpusVectors {
  private readonly byRight: Uint32Array;
  private readonly byLeft: Uint32Array;
  private readonly known = new Map<number, SparseVector>();

  constructor(private readonly table: PairTable) {
    this.byLeft = identity(table.size);
    this.byRight = sortAscending(identity(table.size), table.pairs.right);
  }

  /** The rows in which a collocate stands on this side of the word, in the table's order. */
  rowsOf(word: number, side: CollocateSide): Uint32Array {
    const { left, right } = this.table.pairs;
    const [rows, nodes] = side === 'right' ? [this.byLeft, left] : [this.byRight, right];
    const firstFrom = (least: number) => countBefore(rows.length, (i) => nodes[rows[i]] < least);
    return rows.subarray(firstFrom(word), firstFrom(word + 1));
  }

  /** Positive MI with each neighbour, on either side. */
  private vectorOf(word: number): SparseVector {
    const known = this.known.get(word);
    if (known) return known;
    const { pairs, vocabulary, words } = this.table;
    const { counts } = vocabulary;
    const vector: SparseVector = { contexts: [], weights: [] };
    for (const side of ['left', 'right'] as const) {
      for (const row of this.rowsOf(word, side)) {
        const other = pairs[side][row];
        const mi = Math.log((pairs.count[row] * words) / (counts[word] * counts[other]));
        if (mi <= 0) continue;
        vector.contexts.push(side === 'left' ? other : counts.length + other);
        vector.weights.push(mi);
      }
    }
    this.known.set(word, vector);
    return vector;
  }

  /** Every collocate has the node word beside it, so that context tells nothing and is left out. */
  similarityBeside(node: number, side: CollocateSide): Similarity {
    const shared = side === 'right' ? node : this.table.vocabulary.counts.length + node;
    const squares = new Map<number, number>();
    const squareOf = (word: number) => {
      const square = squares.get(word) ?? dot(this.vectorOf(word), this.vectorOf(word), shared);
      squares.set(word, square);
      return square;
    };
    return (a, b) => {
      const lengths = Math.sqrt(squareOf(a) * squareOf(b));
      return lengths === 0 ? undefined : dot(this.vectorOf(a), this.vectorOf(b), shared) / lengths;
    };
  }
}

function dot(a: SparseVector, b: SparseVector, without: number): number {
  let total = 0;
  for (let i = 0, j = 0; i < a.contexts.length && j < b.contexts.length;) {
    const lead = a.contexts[i] - b.contexts[j];
    if (lead === 0 && a.contexts[i] !== without) total += a.weights[i] * b.weights[j];
    if (lead <= 0) i++;
    if (lead >= 0) j++;
  }
  return total;
}
