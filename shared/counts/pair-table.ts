import { gather, gatherTable, identity, indexesWhere } from '../base/arrays/columns.ts';
import { sortAscending, sortDescending } from '../base/arrays/radix-sort.ts';
import type { CsvRow } from '../base/text/csv.ts';
import { sortByText } from '../base/text/sort-strings.ts';
import { findSorted } from '../base/text/strings.ts';
import { gatherVocabulary, type Vocabulary } from '../corpus/vocabulary.ts';
import { MEASURE_NAMES, MEASURES, scoreAll, type MeasureName } from './measures/pair-measures.ts';
import type { Pairs } from './sum-pairs.ts';

export const PAIR_COLUMNS = [
  'left',
  'right',
  'count',
  'left_count',
  'right_count',
  ...MEASURE_NAMES,
];

/** A pair table as it is stored. */
export interface PairColumns extends Pairs, Vocabulary {
  /** One number: how many words the corpus has. */
  corpusWords: Float64Array;
}

/**
 * Pairs with the words that they use. Words are numbered in code point order, and rows are in order
 * of their left and then their right word, which is the order that breaks ties.
 */
export class PairTable {
  readonly pairs: Pairs;
  readonly vocabulary: Vocabulary;
  readonly size: number;
  readonly words: number;

  constructor(readonly columns: PairColumns) {
    const { left, right, count, corpusWords, ...vocabulary } = columns;
    this.pairs = { left, right, count };
    this.vocabulary = vocabulary;
    this.size = left.length;
    this.words = corpusWords[0];
  }

  /** From pairs in any order. Also returns the number that each of the table's words had. */
  static of(pairs: Pairs, vocabulary: Vocabulary, corpusWords: number) {
    const numbers = new Uint32Array(vocabulary.counts.length);
    for (let row = 0; row < pairs.left.length; row++)
      numbers[pairs.left[row]] = numbers[pairs.right[row]] = 1;
    const used = sortByText(
      indexesWhere(numbers.length, (word) => numbers[word]),
      vocabulary,
    );
    used.forEach((word, number) => (numbers[word] = number));

    const [left, right] = [gather(numbers, pairs.left), gather(numbers, pairs.right)];
    const order = sortAscending(sortAscending(identity(left.length), right), left);
    const table = new PairTable({
      ...gatherTable({ left, right, count: pairs.count }, order),
      ...gatherVocabulary(vocabulary, used),
      corpusWords: Float64Array.of(corpusWords),
    });
    return { table, used };
  }

  /** The same corpus, with these pairs in this order. */
  select(rows: Uint32Array): PairTable {
    return new PairTable({ ...this.columns, ...gatherTable(this.pairs, rows) });
  }

  /** The rows in which neither word is one of these. */
  rowsWithout(words: Iterable<string>): Uint32Array {
    const hidden = new Set(Array.from(words, (word) => findSorted(this.vocabulary, word)));
    const { left, right } = this.pairs;
    return indexesWhere(this.size, (row) => !hidden.has(left[row]) && !hidden.has(right[row]));
  }

  scores(name: MeasureName): Float64Array {
    const { left, right, count } = this.pairs;
    const { counts } = this.vocabulary;
    const measure = MEASURES[name];
    const scores = new Float64Array(this.size);
    for (let row = 0; row < scores.length; row++) {
      scores[row] = measure(count[row], counts[left[row]], counts[right[row]], this.words);
    }
    return scores;
  }

  /** Row numbers, the best first. */
  rankBy(name: MeasureName): Uint32Array {
    return sortDescending(identity(this.size), this.scores(name));
  }

  /** Writes a row's cells for `PAIR_COLUMNS`. */
  writeCells(cells: CsvRow, row: number): void {
    const { vocabulary, pairs, words: n } = this;
    const o = pairs.count[row];
    const fa = vocabulary.counts[pairs.left[row]];
    const fb = vocabulary.counts[pairs.right[row]];
    cells.string(vocabulary, pairs.left[row]);
    cells.string(vocabulary, pairs.right[row]);
    numbers[0] = o;
    numbers[1] = fa;
    numbers[2] = fb;
    scoreAll(o, fa, fb, n, scores);
    cells.numbers(numbers);
  }
}

/** Reused for every row. Nothing in it outlasts the synchronous call that writes one. */
const numbers = new Float64Array(3 + MEASURE_NAMES.length);
const scores = numbers.subarray(3);
