import { splitsOf, type Ngram } from './ngrams.ts';
import type { Side, Surroundings } from './surroundings.ts';
import { isOrdinal, type WordClass } from './word-classes.ts';

// A candidate's score is the product of these factors, so that each can veto it.
// The comments say why each factor leans as it does. No number here is derived: all were only tuned
// on the judgments, guided by the list of statute terms (docs/glossary.md).

/** How well a word of each class opens a term, stands inside one, closes one, or is one alone. */
const FIT: Record<WordClass, [first: number, inside: number, last: number, alone: number]> = {
  noun: [1, 1, 1, 1],
  verb: [0.65, 0.65, 0.6, 0.4],
  modifier: [0.9, 1, 0.45, 0.3],
  adverb: [0.6, 0.6, 0.05, 0],
  bound: [0.2, 0.3, 0.1, 0],
  proper: [0.4, 0.4, 0.3, 0.2],
  foreign: [0.4, 0.4, 0.3, 0],
  function: [0, 0, 0, 0],
  number: [0.4, 0.4, 0.4, 0.4],
  person: [0.4, 0.4, 0.4, 0.4],
};

/** Whether the words have the build of a term: mostly a short noun phrase. */
export function shape(texts: string[], classes: WordClass[]): number {
  const last = texts.length - 1;
  // An ordinal and its classifier are as one modifier, and stand nowhere but first.
  if (last > 1 && isOrdinal(texts[0]) && texts[1].length === 1)
    return shape([texts[1] + texts[0], ...texts.slice(2)], ['modifier', ...classes.slice(2)]);
  if (texts.some(isOrdinal)) return 0;
  const lengths = texts.map((text) => [...text].length);
  // Alone, a word of one character is no term, and one of two is mostly everyday.
  if (last === 0) return FIT[classes[0]][3] * [0, 0, 0.35, 0.55][Math.min(3, lengths[0])];
  let fit = FIT[classes[0]][0] * FIT[classes[last]][2];
  // Each inner word costs a fifth, so that a clause does not outrank the term in it.
  for (let i = 1; i < last; i++) fit *= 0.8 * FIT[classes[i]][1];
  // A single character is often a piece of a mis-split word, unless it is a noun's suffix.
  for (let i = 0; i <= last; i++)
    if (lengths[i] === 1 && (i === 0 || classes[i] !== 'noun')) fit *= 0.5;
  return texts.some((text, i) => text === texts[i - 1]) ? 0 : fit;
}

/**
 * NPMI at the weakest split. It undervalues a common head such as 法 or 公司, so it is tempered by
 * how much of the rarer half's use the candidate takes. The eighth root keeps that mild.
 */
export function cohesion(ngram: Ngram, total: number): number {
  const { count } = ngram;
  let [npmi, share] = [1, 1];
  for (const [left, right] of splitsOf(ngram)) {
    npmi = Math.min(npmi, Math.log((count * total) / (left * right)) / Math.log(total / count));
    share = Math.min(share, count / Math.min(left, right));
  }
  return Math.max(0, npmi) * Math.sqrt(Math.sqrt(Math.sqrt(share)));
}

/** In nats: some twenty equally likely neighbours. More variety earns nothing. */
const ENOUGH_ENTROPY = 3;
/** The 0.05 keeps a side that no function word frames from being a veto. */
const completeness = ({ nested, framed }: Side) => (1 - nested) * (framed + 0.05);

/** Whether it begins and ends where a phrase does, and is not a piece of a longer term. */
export const freedom = ({ left, right }: Surroundings): number =>
  Math.sqrt(
    Math.min(left.entropy, right.entropy, ENOUGH_ENTROPY) *
      completeness(left) *
      completeness(right),
  );

/**
 * What only a few documents repeat belongs to their case, not to the domain, so a document counts for
 * at most three contexts.
 */
export function spread({ contexts, documents }: Surroundings): number {
  const log = Math.log(1 + Math.min(contexts, 3 * documents));
  return log * Math.sqrt(log);
}

/**
 * A phrase need only not be everyday: it gets half marks at about half its general rate. A single word
 * has nothing but its keyness to show, and needs about twelve times that rate.
 */
export const typicality = (keyness: number, words: number): number =>
  1 / (1 + Math.exp(1.5 * ((words === 1 ? 2.5 : -0.75) - keyness)));
