import { frequencyOf, userDictionaryLines, type RepairedWord } from '../missplits/repairs.ts';
import type { GlossaryEntry } from './entries.ts';
import { holdsName } from './word-classes.ts';

/** An entry acts on every later segmentation, so the doubtful end of the glossary stays out. */
const SURE_SCORE = 1;

/** The repairs and then the terms, in jieba's format, which has no room for a space in a word. */
export function userDictionary(
  repairs: RepairedWord[],
  entries: GlossaryEntry[],
  corpusWords: number,
): string {
  const repaired = new Set(repairs.map(({ word }) => word));
  const terms = entries
    .filter(({ term, score }) => score >= SURE_SCORE && !repaired.has(term) && !term.includes(' '))
    .filter(({ words }) => !holdsName(words))
    .map(({ term, count }) => ({ word: term, frequency: frequencyOf(count, corpusWords) }));
  return userDictionaryLines([...repairs, ...terms]).join('');
}
