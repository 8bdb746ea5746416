import { indexesWhere } from '../../base/arrays/columns.ts';
import { sortAscending } from '../../base/arrays/radix-sort.ts';

/** A run of words that recurs. */
export interface Ngram {
  length: number;
  count: number;
  /** Without its last word, and without its first. */
  prefix?: Ngram;
  suffix?: Ngram;
}

export interface NgramLimits {
  leastCount: number;
  mostWords: number;
  /** 1 for each word that an n-gram may hold. The stream ends in one that it may not. */
  usable: Uint8Array;
}

/**
 * Visits each n-gram with the places where it starts, in order; the shorter n-grams come first.
 * An n-gram is its prefix and its suffix, so only the places where both recur are looked at again.
 */
export function forEachNgram(
  words: Uint32Array,
  { leastCount, mostWords, usable }: NgramLimits,
  visit: (ngram: Ngram, places: Uint32Array) => void,
): void {
  let places = indexesWhere(words.length, (at) => usable[words[at]]);
  // What starts at each place, as 1 plus its index among the shorter n-grams, or else 0.
  let keys = words;
  let shorter: Ngram[] = [];
  for (let length = 1; length <= mostWords && places.length > 0; length++) {
    const next = length === 1 ? keys : keys.subarray(1);
    const sorted = sortAscending(length === 1 ? places : sortAscending(places, next), keys);
    const found: Ngram[] = [];
    const foundAt = new Uint32Array(words.length);
    for (let start = 0, end = 0; start < sorted.length; start = end) {
      const first = sorted[start];
      while (keys[sorted[end]] === keys[first] && next[sorted[end]] === next[first]) end++;
      if (end - start < leastCount) continue;
      const [prefix, suffix] = [shorter[keys[first] - 1], shorter[next[first] - 1]];
      const ngram = { length, count: end - start, prefix, suffix };
      found.push(ngram);
      for (let i = start; i < end; i++) foundAt[sorted[i]] = found.length;
      visit(ngram, sorted.subarray(start, end));
    }
    places = indexesWhere(words.length - 1, (at) => foundAt[at] && foundAt[at + 1]);
    [keys, shorter] = [foundAt, found];
  }
}

/** The counts of the two halves, at each place where an n-gram could be cut. */
export function splitsOf(ngram: Ngram): [left: number, right: number][] {
  const countsAlong = (side: 'prefix' | 'suffix') => {
    const counts = [];
    for (let part = ngram[side]; part; part = part[side]) counts.push(part.count);
    return counts;
  };
  const rights = countsAlong('suffix').reverse();
  return countsAlong('prefix').map((left, i) => [left, rights[i]]);
}
