import { HAN } from './characters.ts';

/** What a UTF-16 unit is to the segmenter. Kinds from `Other` on may be part of a word. */
export const enum Kind {
  Unset,
  Break,
  Space,
  Punctuation,
  Other,
  Han,
  Numeral,
  Digit,
  Letter,
  Mask,
}

const PATTERNS: [Kind, RegExp][] = [
  [Kind.Numeral, /[〇零一二三四五六七八九十百千萬万億亿兩两壹貳贰參叁肆伍陸柒捌玖拾佰仟廿卅第]/],
  [Kind.Han, new RegExp(HAN, 'u')],
  [Kind.Digit, /\p{Nd}/u],
  [Kind.Letter, /[\p{L}\p{M}]/u],
  [Kind.Mask, /○/],
  [Kind.Break, /\n/],
  [Kind.Space, /\s/],
  // ASCII signs may stand inside a number (1,000.5) or a dictionary's word (C++).
  [Kind.Other, /[\p{N}\p{Co}\p{Cs}#%&+,._-]/u],
];
const kinds = new Uint8Array(1 << 16);

function classify(code: number): Kind {
  const character = String.fromCharCode(code);
  return PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? Kind.Punctuation;
}

export const kindOf = (code: number): Kind => (kinds[code] ||= classify(code));

/** Whether the unit at `at` belongs to a Han character, also one beyond the BMP. */
export function isHanUnit(codes: Uint16Array, at: number): boolean {
  const code = codes[at] >= 0xdc00 && codes[at] <= 0xdfff ? codes[at - 1] : codes[at];
  return (
    kindOf(code) === Kind.Han || kindOf(code) === Kind.Numeral || (code >= 0xd840 && code < 0xd8c0)
  );
}
