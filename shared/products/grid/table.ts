import { gather, indexesWhere } from '../../base/arrays/columns.ts';
import { hashBytes, toUnit } from '../../base/arrays/random.ts';
import { kthLargest } from '../../base/arrays/select.ts';
import { csvTable } from '../../base/text/csv.ts';
import { stringsOf } from '../../base/text/strings.ts';
import { isAllHan, lengthOf } from '../../chinese/characters.ts';
import { MEASURE_NAMES, type MeasureName } from '../../counts/measures/pair-measures.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import { doubledRanks } from './ranks.ts';

const TRAINING_SHARE = 0.8;
/** A pair counts towards "correct" for a measure that ranks it better than this. */
const LOW_RANK = 100;

/** The training or the test pairs, in the order that breaks ties, with each measure's ranks. */
export interface Split extends Record<MeasureName, Int32Array> {
  /** Rows of the table that was split. */
  rows: Uint32Array;
  missplit: Uint8Array;
}

/** The rows of the paper's pairs, with both words Han and at least one a single character, or all. */
export function paperRows(
  { vocabulary, pairs: { left, right } }: PairTable,
  all: boolean,
): Uint32Array {
  const lengths = vocabulary.counts.map((_, word) =>
    isAllHan(vocabulary, word) ? lengthOf(vocabulary, word) : 0,
  );
  return indexesWhere(
    left.length,
    (row) => all || Math.min(lengths[left[row]], lengths[right[row]]) === 1,
  );
}

export function splitTable(table: PairTable, missplit: Uint8Array, seed: number) {
  const { text, offsets } = table.vocabulary;
  const { left, right } = table.pairs;
  const hashOf = (word: number, start: number) =>
    hashBytes(text, offsets[word], offsets[word + 1], start);
  const trains = (row: number) =>
    toUnit(hashOf(right[row], hashOf(left[row], seed))) < TRAINING_SHARE;
  const scores = MEASURE_NAMES.map((name) => table.scores(name));
  const splitOf = (rows: Uint32Array) => {
    const ranks = MEASURE_NAMES.map((name, i) => [name, doubledRanks(gather(scores[i], rows))]);
    return { rows, missplit: gather(missplit, rows), ...Object.fromEntries(ranks) } as Split;
  };
  return {
    train: splitOf(indexesWhere(table.size, trains)),
    test: splitOf(indexesWhere(table.size, (row) => !trains(row))),
  };
}

/** The least doubled rank of a pair that fewer than 99 pairs outscore. A rank of 0 is no pair. */
export function lowRankBar(ranks: Int32Array): number {
  if (ranks.length < LOW_RANK) return 1;
  return Math.max(1, kthLargest(new Float64Array(ranks), 0, ranks.length, LOW_RANK - 1));
}

/** 1 for each pair that is not mis-split and ranks low in at least `lowRank` of the measures. */
export function correctPairs(split: Split, measures: MeasureName[], lowRank: number): Uint8Array {
  const hits = new Uint8Array(split.rows.length);
  for (const name of measures) {
    const ranks = split[name];
    const bar = lowRankBar(ranks);
    for (let row = 0; row < hits.length; row++) if (ranks[row] >= bar) hits[row]++;
  }
  return hits.map((count, row) => Number(count >= lowRank && !split.missplit[row]));
}

export function gridTableCsv(
  table: PairTable,
  splits: Record<string, { split: Split; correct: Uint8Array }>,
) {
  const parts = Object.entries(splits).map(([name, part]) => ({
    name: stringsOf([name]),
    ...part,
    ranks: MEASURE_NAMES.map((measure) => part.split[measure]),
    next: 0,
  }));
  const numbers = new Float64Array(MEASURE_NAMES.length + 2);
  const names = ['left', 'right', 'split', 'correct', ...MEASURE_NAMES, 'missplit'];
  return csvTable(names, table.size, (cells, row) => {
    const part = parts.find(
      ({ split, next }) => split.rows[next] === row,
    ) as (typeof parts)[number];
    const at = part.next++;
    cells.string(table.vocabulary, table.pairs.left[row]);
    cells.string(table.vocabulary, table.pairs.right[row]);
    cells.string(part.name, 0);
    numbers[0] = part.correct[at];
    for (let i = 0; i < part.ranks.length; i++) numbers[i + 1] = part.ranks[i][at];
    numbers[part.ranks.length + 1] = part.split.missplit[at];
    cells.numbers(numbers);
  });
}
