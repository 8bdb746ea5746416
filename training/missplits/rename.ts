import { seededRandom } from '../../shared/base/arrays/random.ts';
import { isHan } from '../../shared/chinese/characters.ts';
import { detectorLexicon, Trait } from '../../shared/products/missplits/lexicon.ts';
import type { Sentences } from '../treebanks.ts';
import { looksLikeName } from './reconcile.ts';

const NAMING_CHARACTER = 7;
const RARE = 30;

/**
 * Gives each person a made-up name whose given name is also a word of the corpus. Segmenters
 * nearly always split such a name, and the teacher misses too many to show them.
 */
export function renamePeople(sentences: Sentences): Sentences {
  const lexicon = detectorLexicon();
  const counts = new Map<string, number>();
  for (const word of sentences.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const namesPeople = (code: number) => lexicon.trait(code, Trait.GivenName) >= NAMING_CHARACTER;
  const givenNames = [...counts]
    .filter(([word, count]) => word.length === 2 && count < RARE && isHan(word))
    .map(([word]) => word)
    .filter((word) => lexicon.codesOf(word).every(namesPeople));
  const random = seededRandom(counts.size);
  const names = new Map(
    [...counts.keys()]
      .filter(looksLikeName)
      .map((name) => [name, name[0] + givenNames[Math.floor(random() * givenNames.length)]]),
  );
  return sentences.map((words) => words.map((word) => names.get(word) ?? word));
}
