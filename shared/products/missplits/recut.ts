import { sum } from '../../base/arrays/columns.ts';
import { Kind, kindOf } from '../../chinese/character-kinds.ts';
import { Field, fieldOf, isCommonWord, useOf, type Lexicon } from './lexicon.ts';

/** The frequency level from which a character counts as a word. */
const FREE_CHARACTER = 14;
/** A number counts as a word of this level, since no dictionary lists them all. */
const NUMBER_USE = 10;
const LONGEST_WORD = 6;
/** What each further word costs, in levels: about the size of a dictionary's corpus. */
const WORD_COST = 25;

/**
 * The words that a run of pieces should have been. They are one word, unless common words cover
 * them better with every cut in a new place, as 軍官 軍銜 does 軍官軍|銜.
 */
export function recut(pieces: string[], lexicon: Lexicon): string[] {
  const text = pieces.join('');
  const codes = lexicon.codesOf(text);
  if (codes.length === pieces.length || codes.length !== text.length) return [text];
  if (fieldOf(lexicon.entryOf(codes, 0, codes.length), Field.Headword) !== 0) return [text];

  const oldCuts: number[] = [];
  for (const { length } of pieces.slice(0, -1)) oldCuts.push((oldCuts.at(-1) ?? 0) + length);
  const isNumeral = (at: number) => at < text.length && kindOf(codes[at]) === Kind.Numeral;
  const scoreAt = (start: number, end: number) =>
    end - start > 1 && codes.subarray(start, end).every((_, i) => isNumeral(start + i))
      ? NUMBER_USE - WORD_COST
      : scoreOf(lexicon.entryOf(codes, start, end), end - start);
  const scores = [0];
  const starts = [0];
  for (let end = 1; end <= text.length; end++) {
    scores[end] = -Infinity;
    starts[end] = 0;
    if (oldCuts.includes(end) || (isNumeral(end - 1) && isNumeral(end))) continue;
    for (let start = Math.max(0, end - LONGEST_WORD); start < end; start++) {
      const isLoneInside = end - start === 1 && start > 0 && end < text.length;
      if (scores[start] === -Infinity || isLoneInside) continue;
      const score = scores[start] + scoreAt(start, end);
      if (score <= scores[end]) continue;
      scores[end] = score;
      starts[end] = start;
    }
  }
  const asItWas = [...oldCuts, text.length].map((end, i) => scoreAt(end - pieces[i].length, end));
  if (scores[text.length] <= sum(asItWas)) return [text];

  const words: string[] = [];
  for (let end = text.length; end > 0; end = starts[end]) words.push(text.slice(starts[end], end));
  return words.reverse();
}

function scoreOf(entry: number, length: number): number {
  const use = useOf(entry);
  const common =
    length === 1 ? fieldOf(entry, Field.Taiwan) >= FREE_CHARACTER : isCommonWord(entry);
  return common ? use - WORD_COST : -Infinity;
}
