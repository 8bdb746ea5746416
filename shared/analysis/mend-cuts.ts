import { Kind, kindOf } from '../chinese/character-kinds.ts';
import type { UnknownWords } from './unknown-words.ts';

const INSIDE_NUMBER = /\.\p{Nd}|,\p{Nd}{3}(?!\p{Nd})/uy;
const isAlphanumeric = (kind: Kind) => kind === Kind.Digit || kind === Kind.Letter;

/**
 * Makes whole what jieba leaves in pieces: numbers, Latin words, masks and unknown words.
 * `cuts[i]` is 1 if a token ends before unit i. The text ends with a line break.
 */
export function mendCuts(text: string, cuts: Uint8Array, unknownWords: UnknownWords): void {
  let singles = 0;
  let afterNumeral = false;
  let before = Kind.Break;
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (!cuts[end]) continue;
    const kind = kindOf(text.charCodeAt(start));
    let numerals = 0;
    while (start + numerals < end && kindOf(text.charCodeAt(start + numerals)) === Kind.Numeral)
      numerals++;

    if (afterNumeral && text[start] !== '第' && numerals > 0 && numerals >= end - start - 1) {
      // A number's last digits may have gone into a word with its unit: 三|十分 is 三十|分.
      cuts[start] = 0;
      cuts[start + numerals] = 1;
    } else if (isAlphanumeric(kind) && isAlphanumeric(before)) cuts[start] = 0;
    else if (kind === Kind.Mask && before === Kind.Mask) cuts[start] = 0;
    else if (kind === Kind.Other && before === Kind.Digit) {
      INSIDE_NUMBER.lastIndex = start;
      if (INSIDE_NUMBER.test(text)) cuts[start] = cuts[start + 1] = 0;
    }

    if (kind === Kind.Han && end - start === 1) singles++;
    else {
      if (singles > 1) unknownWords.regroup(text, start - singles, start, cuts);
      singles = 0;
    }
    afterNumeral = numerals === end - start;
    before = kindOf(text.charCodeAt(end - 1));
    start = end;
  }
}
