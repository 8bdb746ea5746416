import { frequencyOf, userDictionaryLines } from '../missplits/repairs.ts';
import type { GlossaryEntry } from './entries.ts';
import { holdsName } from './word-classes.ts';

/** An entry acts on every later segmentation, so the doubtful end of the glossary stays out. */
const SURE_SCORE = 1;

/** The terms in jieba's format, which has no room for a space in a word. */
export function termDictionary(entries: GlossaryEntry[], corpusWords: number): string {
  const terms = entries
    .filter(
      ({ term, score, words }) => score >= SURE_SCORE && !term.includes(' ') && !holdsName(words),
    )
    .map(({ term, count }) => ({ word: term, frequency: frequencyOf(count, corpusWords) }));
  return userDictionaryLines(terms).join('');
}
