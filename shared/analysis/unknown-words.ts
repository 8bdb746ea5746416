import { sum } from '../base/arrays/columns.ts';
import { isHan } from '../chinese/characters.ts';
import type { Frequencies } from '../chinese/dictionary.ts';

// A word that the dictionary lacks, mostly a name, falls apart into single characters. jieba's HMM
// would regroup them, but it learned from Simplified text and lowers word F1 on Traditional. This
// model learns what such words look like from the dictionary's own rare entries.

const LONGEST = 6;
const RARE = 20;
/** The prior share of unknown words. Low, since a false join hides two true words. */
const UNKNOWN_SHARE = 0.002;
/** Formal prose uses alone many characters that the dictionary seldom saw alone. */
const ALONE_FLOOR = 30;

/** Log probabilities: of each length, and of a character first, inside, last, or as a word. */
export interface WordShapes {
  lengths: number[];
  characters: Record<string, number[]>;
  unseen: number[];
}

export function learnWordShapes(dictionary: Frequencies, common: Set<string>): WordShapes {
  const lengths = new Array<number>(LONGEST + 1).fill(1);
  const counts = new Map<string, number[]>();
  const totals = [0, 0, 0, sum([...dictionary.values()])];
  const add = (character: string, place: number, count: number) => {
    const places = counts.get(character) ?? [0, 0, 0, 0];
    counts.set(character, places);
    places[place] += count;
  };
  for (const [word, frequency] of dictionary) {
    if (word.length > LONGEST || !isHan(word)) continue;
    if (word.length === 1) add(word, 3, frequency);
    else if (frequency <= RARE && !common.has(word)) {
      lengths[word.length]++;
      for (let i = 0; i < word.length; i++) {
        add(word[i], placeOf(i, word.length), 1);
        totals[placeOf(i, word.length)]++;
      }
    }
  }
  const log = (share: number) => Number(Math.log(share).toFixed(3));
  const logs = (places: number[]) =>
    places.map((count, place) => log((count + (place < 3 ? 0.1 : ALONE_FLOOR)) / totals[place]));
  return {
    lengths: lengths.map((count) => log((UNKNOWN_SHARE * count) / sum(lengths))),
    characters: Object.fromEntries(
      [...counts].map(([character, places]) => [character, logs(places)]),
    ),
    unseen: logs([0, 0, 0, 0]),
  };
}

const placeOf = (index: number, length: number) => (index === 0 ? 0 : index < length - 1 ? 1 : 2);

export class UnknownWords {
  private readonly lengths: number[];
  private readonly logs = new Float64Array(4 << 16);

  constructor({ lengths, characters, unseen }: WordShapes) {
    this.lengths = lengths;
    for (let i = 0; i < this.logs.length; i++) this.logs[i] = unseen[i & 3];
    for (const character in characters) {
      this.logs.set(characters[character], 4 * character.charCodeAt(0));
    }
  }

  /** The log probability that `text[start..end]` is a word that the dictionary lacks. */
  asUnknown(text: string, start: number, end: number): number {
    let log = this.lengths[Math.min(end - start, LONGEST)];
    for (let i = start; i < end; i++) {
      log += this.logs[4 * text.charCodeAt(i) + placeOf(i - start, end - start)];
    }
    return log;
  }

  /** Clears the cuts that fall inside unknown words, in a run of single characters. */
  regroup(text: string, start: number, end: number, cuts: Uint8Array): void {
    const best = [0];
    const lastLength = [0];
    for (let done = 1; done <= end - start; done++) {
      const at = start + done;
      best[done] = best[done - 1] + this.logs[4 * text.charCodeAt(at - 1) + 3];
      lastLength[done] = 1;
      for (let length = 2; length <= Math.min(LONGEST, done); length++) {
        const log = best[done - length] + this.asUnknown(text, at - length, at);
        if (log <= best[done]) continue;
        best[done] = log;
        lastLength[done] = length;
      }
    }
    for (let at = end; at > start;) {
      const wordStart = at - lastLength[at - start];
      while (--at > wordStart) cuts[at] = 0;
    }
  }
}
