import { findSorted, stringReader } from '../base/text/strings.ts';
import { foldText, readFold } from '../chinese/fold.ts';
import type { PairTable } from '../counts/pair-table.ts';

const MOST = 5;

/** Spells a word the same way whatever its script, variant characters (台, 臺), width and case. */
function folder(): (word: string) => string {
  const fold = readFold();
  return (word) => {
    let folded = '';
    for (const character of word)
      folded +=
        character < '\u3400' || character > '\u9fff' ? character : foldText(fold, character);
    return /[^\u4e00-\u9fff]/.test(folded) ? folded.normalize('NFKC').toLowerCase() : folded;
  };
}

/** Whether one character added, dropped or changed makes the one the other. */
function isOneEditFrom(a: string[], b: string[]): boolean {
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < endA && start < endB && a[start] === b[start]) start++;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1])
    [endA, endB] = [endA - 1, endB - 1];
  return endA - start <= 1 && endB - start <= 1 && start + a.length - endA > 0;
}

/** Words of the corpus that may have been meant: other spellings, the word's parts, or near misses. */
export function suggestWords({ vocabulary }: PairTable, word: string): string[] {
  const fold = folder();
  const textOf = stringReader(vocabulary);
  const wanted = fold(word.replace(/\s/g, ''));
  const characters = [...wanted];
  const spellings: number[] = [];
  const near: number[] = [];
  for (let id = 0; id < vocabulary.counts.length; id++) {
    const text = textOf(id);
    if (Math.abs(text.length - wanted.length) > 2) continue;
    const folded = fold(text);
    if (folded === wanted) spellings.push(id);
    else if (isOneEditFrom(characters, [...folded])) near.push(id);
  }
  const commonest = (ids: number[]) =>
    ids.sort((a, b) => vocabulary.counts[b] - vocabulary.counts[a]).map(textOf);
  const others = commonest(spellings).filter((other) => other !== word);
  if (spellings.length > 0) return others.slice(0, MOST);

  const halves = Array.from({ length: word.length }, (_, at) => [
    word.slice(0, at),
    word.slice(at),
  ]);
  const parts =
    halves.find((both) =>
      both.every((half) => half.length > 1 && findSorted(vocabulary, half) >= 0),
    ) ?? [];
  return [...new Set([...parts, ...commonest(near)])].slice(0, MOST);
}
