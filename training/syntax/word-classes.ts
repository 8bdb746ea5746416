// Classes of words that keep the same company, by the exchange algorithm (Kneser and Ney, 1993).

import { PROFILE } from '../../shared/analysis/word-profiles.ts';
import { profileIn, type Profiles } from '../../scripts/word-profiles.ts';

const LEAST_COUNT = 5;
const [NARROW, BROAD] = [250, 40];
const PASSES = 6;
/** The numbers of a clause's edge and of any rare word. Each keeps a class of its own. */
const [EDGE, RARE, FIRST_WORD] = [0, 1, 2];

/** The neighbours of word `w` on one side are `words` from `starts[w]` to `starts[w + 1]`. */
function neighboursIn(text: Int32Array, size: number, step: 1 | -1) {
  const starts = new Int32Array(size + 1);
  for (let at = 1; at < text.length - 1; at++) starts[text[at] + 1]++;
  for (let word = 0; word < size; word++) starts[word + 1] += starts[word];
  const words = new Int32Array(text.length);
  const filled = starts.slice();
  for (let at = 1; at < text.length - 1; at++) words[filled[text[at]]++] = text[at + step];
  return { starts, words };
}

/** Moves each word in turn to the class that makes the text likeliest under class bigrams. */
export function exchange(text: Int32Array, size: number, count: number): Uint8Array {
  const classOf = Uint8Array.from({ length: size }, (_, word) =>
    word < FIRST_WORD ? word : FIRST_WORD + (word % (count - FIRST_WORD)),
  );
  const table = Float64Array.from({ length: 1 << 16 }, (_, n) => n && n * Math.log(n));
  const nLogN = (n: number) => (n < table.length ? table[n] : n * Math.log(n));
  const totals = new Int32Array(count);
  // On each side, `pairs[theirs * count + ours]` counts a class's neighbours of another class.
  const sides = ([-1, 1] as const).map((step) => ({
    ...neighboursIn(text, size, step),
    pairs: new Int32Array(count * count),
    tally: new Int32Array(count),
  }));
  for (let at = 1; at < text.length; at++) {
    const [left, right] = [classOf[text[at - 1]], classOf[text[at]]];
    totals[right]++;
    sides[0].pairs[left * count + right]++;
    sides[1].pairs[right * count + left]++;
  }
  function add(ours: number, sign: number, uses: number) {
    totals[ours] += sign * uses;
    sides.forEach(({ tally, pairs }, side) => {
      const mirror = sides[1 - side].pairs;
      for (let theirs = 0; theirs < count; theirs++) {
        pairs[theirs * count + ours] += sign * tally[theirs];
        mirror[ours * count + theirs] += sign * tally[theirs];
      }
    });
  }

  const gains = new Float64Array(count);
  for (let pass = 0; pass < PASSES; pass++)
    for (let word = FIRST_WORD; word < size; word++) {
      const uses = sides[0].starts[word + 1] - sides[0].starts[word];
      for (const { starts, words, tally } of sides) {
        tally.fill(0);
        for (let i = starts[word]; i < starts[word + 1]; i++) tally[classOf[words[i]]]++;
      }
      add(classOf[word], -1, uses);
      for (let ours = 0; ours < count; ours++)
        gains[ours] = 2 * (nLogN(totals[ours]) - nLogN(totals[ours] + uses));
      for (const { tally, pairs } of sides)
        for (let theirs = 0; theirs < count; theirs++)
          for (let ours = 0, more = tally[theirs]; more > 0 && ours < count; ours++) {
            const had = pairs[theirs * count + ours];
            gains[ours] += nLogN(had + more) - nLogN(had);
          }
      let best = FIRST_WORD;
      for (let ours = best; ours < count; ours++) if (gains[ours] > gains[best]) best = ours;
      add((classOf[word] = best), 1, uses);
    }
  return classOf;
}

/** The words of some folded clauses, the commonest first, each with its two classes. */
export function learnClasses(clauses: Iterable<string[]>): Profiles {
  const seen = new Map<string, { count: number; number: number }>();
  const edge = { count: 0, number: EDGE };
  const tokens = [edge];
  for (const clause of clauses) {
    for (const word of clause) {
      let entry = seen.get(word);
      if (!entry) seen.set(word, (entry = { count: 0, number: RARE }));
      entry.count++;
      // A word beside itself would have to move on both sides of a pair at once.
      if (entry !== tokens.at(-1)) tokens.push(entry);
    }
    tokens.push(edge);
  }
  const common = [...seen]
    .filter(([, { count }]) => count >= LEAST_COUNT)
    .sort((a, b) => b[1].count - a[1].count);
  common.forEach(([, entry], i) => (entry.number = FIRST_WORD + i));
  const text = new Int32Array(tokens.map(({ number }) => number));
  const [narrow, broad] = [NARROW, BROAD].map((n) => exchange(text, FIRST_WORD + common.length, n));
  const profiles: Profiles = new Map();
  for (const [word, { number }] of common) {
    const profile = profileIn(profiles, word);
    profile[PROFILE.narrow] = narrow[number];
    profile[PROFILE.broad] = broad[number];
  }
  return profiles;
}
