import { frequencyOf, userDictionaryLines } from '../../analysis/user-dictionary.ts';
import type { GlossaryEntry } from './entries.ts';
import { namesIn } from './names.ts';

/** An entry acts on every later segmentation, so the doubtful end of the glossary stays out. */
const SURE_SCORE = 1;

/** The terms in jieba's format, which has no room for a space in a word. */
export function termDictionary(entries: GlossaryEntry[], corpusWords: number): string {
  const terms = entries
    .filter(
      ({ term, score }) => score >= SURE_SCORE && !term.includes(' ') && namesIn(term).length === 0,
    )
    .map(({ term, count }) => ({ word: term, frequency: frequencyOf(count, corpusWords) }));
  return userDictionaryLines(terms).join('');
}
