// The notation of guidelines.md, and its form without the text.

import { RELATION_LETTERS, TAG_LETTERS } from '../../shared/analysis/grammar.ts';

export const TAGS = TAG_LETTERS.slice(1, -1);
export const RELATIONS = RELATION_LETTERS.slice(1);
/** The tag of a punctuation mark, which a labeller does not write. */
export const PUNCTUATION = 'W';

export interface LabelledWord {
  text: string;
  tag: string;
  relation?: string;
  /** The index of the word that `relation` leads to. */
  head?: number;
}

const WORD = new RegExp(`^(.+)/([${TAGS}])(?:(<+|>+)([${RELATIONS}])(.*))?$`, 'u');
const LETTER = /[\p{L}\p{N}○\p{Co}]/u;

/** Reads a labeller's line. Throws an error that says what to mend. */
export function parseLine(line: string): LabelledWord[] {
  const tokens = line
    .trim()
    .split(/\s+/)
    .map((token) => {
      const [, text, tag, arrows, relation, head] = WORD.exec(token) ?? [];
      if (tag) return { text, tag, arrows, relation, head };
      if (LETTER.test(token)) throw new Error(`"${token}" is not text/TAG with at most one link`);
      return { text: token, tag: PUNCTUATION };
    });
  const words = tokens.map(({ text, tag, arrows, relation, head }, at): LabelledWord => {
    if (!arrows) return { text, tag };
    const step = arrows.startsWith('>') ? 1 : -1;
    let passed = 0;
    for (let i = at + step; i >= 0 && i < tokens.length; i += step) {
      if (head !== '' && (tokens[i].text !== head || ++passed < arrows.length)) continue;
      if (tokens[i].tag !== PUNCTUATION) return { text, tag, relation, head: i };
    }
    throw new Error(`"${text}" has no head "${head}" to its ${step > 0 ? 'right' : 'left'}`);
  });
  words.forEach(({ text, head }, at) => {
    for (let steps = 0; head !== undefined && steps < words.length; steps++) {
      if (head === at) throw new Error(`the links from "${text}" go in a circle`);
      head = words[head].head;
    }
  });
  return words;
}

export const textOf = (words: LabelledWord[]): string => words.map(({ text }) => text).join('');

/** Each word as its length in UTF-16 units, its tag, and any relation with the steps to its head. */
export const withoutText = (words: LabelledWord[]): string =>
  words
    .map(
      ({ text, tag, relation = '', head }, at) =>
        `${text.length}${tag}${relation}${head === undefined ? '' : head - at}`,
    )
    .join(' ');

export function withText(labels: string, clause: string): LabelledWord[] {
  let end = 0;
  return labels.split(' ').map((label, at) => {
    const [, length, tag, relation, steps] = /^(\d+)(.)(?:(.)(-?\d+))?$/.exec(label) ?? [];
    const text = clause.slice(end, (end += Number(length)));
    return relation ? { text, tag, relation, head: at + Number(steps) } : { text, tag };
  });
}
