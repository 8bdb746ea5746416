import { indexesWhere, sum } from '../../base/arrays/columns.ts';
import { Kind, kindOf } from '../../chinese/character-kinds.ts';
import type { Vocabulary } from '../../corpus/vocabulary.ts';
import {
  Field,
  fieldOf,
  isCommonSurname,
  isGrammatical,
  isListed,
  type Lexicon,
} from './lexicon.ts';
import { Spellings } from './spellings.ts';

// jieba's HMM glues words of one character into tokens that are no words: 還在, 給我, 文並.

/** As `levelOf`: how often each character must stand alone in the Taiwanese dictionary. */
const FREE = 9;
const LONGEST = 3;
/** A new word (自刪, 置底) beats chance by more than this factor at each cut. */
const CHANCE = 8;

/** The tokens that should have been cut into their characters. */
export function gluedWords(vocabulary: Vocabulary, lexicon: Lexicon): Uint32Array {
  const spellings = new Spellings(vocabulary, lexicon);
  const { codes, starts, hashes, characterCounts } = spellings;
  const characters = sum(characterCounts);

  return indexesWhere(hashes.length, (word) => {
    const [start, end] = [starts[word], starts[word + 1]];
    if (end - start < 2 || end - start > LONGEST || isListed(lexicon.entry(hashes[word])))
      return false;
    let mostByChance = characters / CHANCE;
    let [grammatical, numerals] = [0, 0];
    for (let at = start; at < end; at++) {
      const entry = lexicon.entryOf(codes, at, at + 1);
      if (fieldOf(entry, Field.Taiwan) < FREE) return false;
      if (at > start && isListed(lexicon.entryOf(codes, at - 1, at + 1))) return false;
      if (isGrammatical(entry)) grammatical++;
      if (kindOf(codes[at]) === Kind.Numeral) numerals++;
      mostByChance *= (CHANCE * characterCounts[codes[at]]) / characters;
    }
    const isChance = vocabulary.counts[word] - 1 <= mostByChance;
    return isChance && grammatical > 0 && numerals < 2 && !isCommonSurname(lexicon, codes[start]);
  });
}
