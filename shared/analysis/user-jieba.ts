import { Jieba } from '@node-rs/jieba';
import { sum } from '../base/arrays/columns.ts';
import { parseFrequencies } from '../chinese/dictionary.ts';
import type { UserDictionary } from './user-dictionary.ts';

/** Lets a user's word hold its own against the words that overlap it. */
const LEAST_SUGGESTED = 100;
/** An entry that no text matches. Its frequency keeps the dictionary's total as it was. */
const BALLAST = '\x01\x01';

/**
 * jieba with a user's entries, each of which may change only how text that holds its word is cut.
 * A banned word is taken out, since jieba would score every path through a frequency of 0 alike.
 */
export function jiebaWith(packaged: Buffer, words: UserDictionary, banned: Set<string>): Jieba {
  if (words.size === 0) return Jieba.withDict(packaged);
  const known = parseFrequencies(String(packaged));
  const total = sum([...known.values()]);
  let surplus = 0n;
  for (const word of banned) {
    surplus -= BigInt(known.get(word) ?? 0);
    known.delete(word);
  }
  const jieba = Jieba.withDict(surplus === 0n ? packaged : dictionaryOf(known));

  // A word with no frequency gets one that beats its pieces, as in jieba's `suggest_freq`.
  const suggested = (word: string) => {
    const pieces = jieba.cut(word, false);
    const expected = pieces.reduce(
      (count, piece) => (count * (known.get(piece) ?? 1)) / total,
      total,
    );
    return Math.max(LEAST_SUGGESTED, Math.floor(expected) + 1);
  };
  function* entries(): Generator<[string, number | bigint]> {
    for (const [word, given] of words) {
      if (given === 0 || word === BALLAST) continue;
      const frequency = given ?? suggested(word);
      surplus += BigInt(frequency - (known.get(word) ?? 0));
      yield [word, frequency];
    }
    // Every word's score is its share of the total, which jieba sums in a machine word that wraps.
    yield [BALLAST, BigInt.asUintN(/64|s390x/.test(process.arch) ? 64 : 32, -surplus)];
  }
  jieba.loadDict(dictionaryOf(entries()));
  return jieba;
}

const dictionaryOf = (entries: Iterable<[string, number | bigint]>) =>
  Buffer.from(Array.from(entries, ([word, frequency]) => `${word} ${frequency}\n`).join(''));
