import { sum } from '../../base/arrays/columns.ts';
import { stringReader } from '../../base/text/strings.ts';
import { lookUp, Sense } from '../../chinese/lexicon.ts';
import type { Vocabulary } from '../../corpus/vocabulary.ts';

// Keyness is the natural log of how much commoner something is in the corpus than in general text.

/** A word's share of the words of general text. It is never 0. */
export type GeneralRate = (word: string) => number;

/** Twice as common as in general text. */
export const DOMAIN_KEYNESS = Math.LN2;

/** The share of its rarer half's uses that an unlisted word is taken to have: 解決問題, 網路上. */
const COMPOUND_SHARE = 0.03;
const LONGEST_COMPOUND = 8;

export function packagedRate(word: string): number {
  const { rate, sense } = lookUp(word);
  let asCompound = 0;
  if (rate === 0 && sense === Sense.None && word.length >= 3 && word.length <= LONGEST_COMPOUND)
    for (let cut = 1; cut < word.length; cut++) {
      const halves = [word.slice(0, cut), word.slice(cut)].map((half) => lookUp(half).rate);
      asCompound = Math.max(asCompound, COMPOUND_SHARE * Math.min(...halves));
    }
  return (rate + asCompound + 2) / 1e7;
}

/** A phrase's keyness lies between the mean of its words', were they one, and their sum, were they independent. */
export const phraseKeyness = (ofWords: number[]): number =>
  sum(ofWords) / Math.sqrt(ofWords.length);

/** A reference corpus's rates. The packaged ones stand in where it is too small to tell. */
export function referenceRate(vocabulary: Vocabulary): GeneralRate {
  const textOf = stringReader(vocabulary);
  const counts = new Map(Array.from(vocabulary.counts, (count, word) => [textOf(word), count]));
  const total = sum(vocabulary.counts);
  return (word) => ((counts.get(word) ?? 0) + 1) / (total + 1 / packagedRate(word));
}

/**
 * A whole term's keyness, from its count in a reference and the count that its rate in the corpus
 * would give there. Where both are small, the keyness of its words prevails.
 */
export const keynessAgainst = (found: number, expected: number, ofWords: number): number =>
  Math.log((expected + Math.exp(ofWords)) / (found + 1));
