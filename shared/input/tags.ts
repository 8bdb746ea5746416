import { replaceAll } from '../base/text/long-text.ts';
import { mapStrings, type Strings } from '../base/text/strings.ts';

/** Stands between a word and its tag in the text that the scanner reads. */
export const TAG_MARK = '\x7f';

/** How taggers write a tag: CKIP's 詞(Na), jieba's and PKU's 詞/n, the Penn treebank's 詞_NN. */
const STYLES = {
  parentheses: /(?<=\S)\(([A-Za-z][\w,+-]{0,24})\)(?:\[\+\w+\])?/g,
  slash: /(?<=\S)\/([A-Za-z][\w+-]{0,24})(?:\][a-z]+)?(?!\S)/g,
  underscore: /(?<=\S)[_#]([A-Z][A-Za-z]{0,7})(?!\S)/g,
};
export type TagStyle = keyof typeof STYLES;

export function markTags(text: string, style: TagStyle): string {
  // PKU also brackets compounds: [中国/ns 政府/n]nt.
  const bare = style === 'slash' ? text.replace(/(?<!\S)\[(?=[^\s/])/g, '') : text;
  return replaceAll(bare, STYLES[style], `${TAG_MARK}$1 `);
}

/** The style in which nearly every token of a sample is tagged, if there is one. */
export function findTagStyle(sample: string): TagStyle | undefined {
  const start = sample.slice(0, 2000);
  if (!/[(/_#][A-Za-z]/.test(start)) return undefined;
  return (Object.keys(STYLES) as TagStyle[]).find((style) => {
    if (start.search(STYLES[style]) < 0) return false;
    const tokens = markTags(start, style).trim().split(/\s+/);
    const tagged = tokens.filter(
      (token) =>
        token.includes(TAG_MARK) && token.indexOf(TAG_MARK) < 30 && !/\p{L}[，。]/u.test(token),
    );
    return tagged.length >= 2 && tagged.length >= 0.8 * tokens.length;
  });
}

/** A letter or digit of a script that is written with spaces. */
const SPACED = String.raw`(?!\p{sc=Han})[\p{L}\p{Nd}]`;
const CUT = new RegExp(
  String.raw`(?<!${SPACED}|\s)[^\S\r\n]+|[^\S\r\n]+(?!${SPACED}|[^\S\r\n])`,
  'gu',
);

/** Segmented text as it was before it was cut and tagged. Foreign words and numbers stay apart. */
export const withoutCuts = (text: string): string =>
  replaceAll(replaceAll(text, new RegExp(`${TAG_MARK}\\S*`, 'g'), ''), CUT, '');

const partsOf = (spellings: Strings, part: number) =>
  mapStrings(spellings, (spelling) => spelling.split(TAG_MARK)[part] ?? '');

export const withoutTags = (spellings: Strings): Strings => partsOf(spellings, 0);
export const tagsOf = (spellings: Strings): Strings => partsOf(spellings, 1);
