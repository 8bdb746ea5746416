import { stringReader } from '../../base/text/strings.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import { FULL_DOUBT, Sum, SUMS } from './contexts.ts';
import { doubtOf, MOST_SCORE, SUSPECT } from './second-opinion.ts';
import { isMatterOfStandard, Trait, type TraitReader } from './word-traits.ts';

interface Word {
  traits: number;
  count: number;
  /** The share of its uses that are in this pair. */
  bound: number;
}

/** The evidence on one row. */
interface Row {
  mean: (sum: Sum) => number;
  count: number;
  corpusWords: number;
  left: Word;
  right: Word;
  /** The traits of the two words as one. */
  joined: number;
}

const doubt = (sum: Sum) => (row: Row) => row.mean(sum) / FULL_DOUBT;
const score = (sum: Sum) => (row: Row) => (2 * row.mean(sum)) / MOST_SCORE;
const has = (traits: number, trait: Trait) => Number((traits & trait) !== 0);
/** 0 for a word that is less than one in 20,000, which even a small corpus can tell. */
const commonness = ({ count }: Word, { corpusWords }: Row) =>
  Math.max(0, Math.log((20_000 * count) / corpusWords)) / 4;

const FEATURES: Record<string, (row: Row) => number> = {
  'doubt in the middle cut': doubt(Sum.Middle),
  'score of the middle cut': score(Sum.MiddleScore),
  'doubt in the weakest cut': doubt(Sum.Weakest),
  'score of the weakest cut': score(Sum.WeakestScore),
  'doubt in an outer cut': doubt(Sum.Outer),
  'doubt in an outer cut that is no matter of standard': doubt(Sum.FirmOuter),
  'doubt in a cut beside a word that should be cut': doubt(Sum.Crossed),
  'the middle cut is a matter of standard': ({ left, right }) =>
    Number(isMatterOfStandard(left.traits, right.traits)),
  'the left word ends in a number': ({ left }) => has(left.traits, Trait.EndsInNumber),
  'the left word is one character': ({ left }) => has(left.traits, Trait.Single),
  'the right word is one character': ({ right }) => has(right.traits, Trait.Single),
  'the left word is a suffix': ({ left }) => has(left.traits, Trait.Suffix),
  'the right word is a suffix': ({ right }) => has(right.traits, Trait.Suffix),
  'the left word is established': ({ left }) => has(left.traits, Trait.Established),
  'the right word is established': ({ right }) => has(right.traits, Trait.Established),
  'the two as one are established': ({ joined }) => has(joined, Trait.Established),
  'the left word is bound to the pair': ({ left }) => left.bound,
  'the right word is bound to the pair': ({ right }) => right.bound,
  'both are bound': ({ left, right }) => Math.sqrt(left.bound * right.bound),
  'the left word is common': (row) => commonness(row.left, row),
  'the right word is common': (row) => commonness(row.right, row),
  'the pair is rare': ({ count }) => 1 / Math.sqrt(count),
};
export const FEATURE_NAMES = Object.keys(FEATURES);
const MEASURES = Object.values(FEATURES);

/** Gives a row's features, or nothing if the cutter is sure of its cuts: it then has no repair to offer. */
export function rowDescriber(table: PairTable, sums: Float64Array, traitsOf: TraitReader) {
  const { pairs, vocabulary, words: corpusWords } = table;
  const textOf = stringReader(vocabulary);
  const traits = new Uint8Array(vocabulary.counts.length);
  return (row: number): number[] | undefined => {
    const mean = (sum: Sum) => sums[SUMS * row + sum] / sums[SUMS * row + Sum.Occurrences];
    if (mean(Sum.Weakest) <= doubtOf(SUSPECT)) return undefined;
    const count = pairs.count[row];
    const words = [pairs.left[row], pairs.right[row]];
    const [left, right] = words.map((word) => ({
      traits: (traits[word] ||= traitsOf(textOf(word))),
      count: vocabulary.counts[word],
      // One use says nothing: a word that occurs once is always in its one pair.
      bound: (count - 1) / vocabulary.counts[word],
    }));
    const joined = traitsOf(textOf(words[0]) + textOf(words[1]));
    const evidence = { mean, count, corpusWords, left, right, joined };
    return MEASURES.map((measure) => measure(evidence));
  };
}
