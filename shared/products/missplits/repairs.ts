import { stringReader } from '../../base/text/strings.ts';
import type { Vocabulary } from '../../corpus/vocabulary.ts';
import { CERTAIN } from './cut-judge.ts';
import { gluedWords } from './glued-words.ts';
import { detectorLexicon } from './lexicon.ts';
import { leastListed } from './neighbours.ts';
import { recut } from './recut.ts';
import { piecesOf, type Runs } from './suspect-runs.ts';

/** A word that the segmenter cut apart, or a token that it should have. */
export interface RepairedWord {
  word: string;
  /** How often that happened. */
  count: number;
  /** Its weight in a jieba dictionary. 0 tells jieba to cut it. */
  frequency: number;
}

/** A dictionary entry acts on every later run, so it takes more certainty than a verdict does. */
const SURE = 0.7 * CERTAIN;
const LONGEST = 8;

/** An order that is the same in every locale. */
export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** The words to join and then the tokens to cut, each with the most frequent first. */
export function repairedWords(
  runs: Runs,
  vocabulary: Vocabulary,
  corpusWords: number,
): RepairedWord[] {
  const [textOf, lexicon] = [stringReader(vocabulary), detectorLexicon()];
  const counts = new Map<string, number>();
  const least = leastListed(corpusWords) - 1;
  for (let run = 0; run < runs.runCounts.length; run++) {
    if (runs.runCounts[run] < least || runs.weakest[run] < SURE) continue;
    for (const word of recut(piecesOf(runs, run).map(textOf), lexicon)) {
      const { length } = [...word];
      if (length > 1 && length <= LONGEST)
        counts.set(word, (counts.get(word) ?? 0) + runs.runCounts[run]);
    }
  }
  const joined = [...counts].map(([word, count]) => ({
    word,
    count,
    frequency: frequencyOf(count, corpusWords),
  }));
  const glued = Array.from(gluedWords(vocabulary, lexicon), (word) => ({
    word: textOf(word),
    count: vocabulary.counts[word],
    frequency: 0,
  })).filter(({ word, count }) => count >= least && !counts.has(word));
  return [joined, glued].flatMap((words) =>
    words.sort((a, b) => b.count - a.count || byText(a.word, b.word)),
  );
}

/** The count that a corpus of 60 million words, as jieba's dictionaries have, would give. */
export const frequencyOf = (count: number, corpusWords: number): number =>
  Math.ceil(count * Math.min(500, Math.max(1, 6e7 / corpusWords)));

/** Entries in jieba's format, each with its line break. */
export const userDictionaryLines = (
  entries: Iterable<Pick<RepairedWord, 'word' | 'frequency'>>,
): string[] => Array.from(entries, ({ word, frequency }) => `${word} ${frequency}\n`);
