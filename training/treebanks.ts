import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { isWord } from '../shared/chinese/characters.ts';
import { MATERIAL } from './workshop.ts';

/** Sentences, each as its tokens. */
export type Sentences = string[][];

export const readTreebank = (name: string): Sentences =>
  gunzipSync(readFileSync(`${MATERIAL}/gold/ud-${name}.conllu.gz`))
    .toString()
    .split('\n\n')
    .map((block) =>
      [...block.matchAll(/^\d+\t([^\t]+)/gm)].map(([, form]) => form.replace(/\s/g, '')),
    )
    .filter((tokens) => tokens.length > 0);

export const treebanks = (): Record<string, Sentences> => ({
  GSD: [...readTreebank('gsd-dev'), ...readTreebank('gsd-test')],
  HK: readTreebank('hk'),
  PUD: readTreebank('pud'),
});

/** Word F1: a word is right if it has the same start and end as a gold word. Punctuation is left out. */
export function wordF1(gold: Sentences, words: string[]): number {
  const spansOf = (tokens: string[]) => {
    let at = 0;
    const lettersIn = (token: string) => [...token].filter(isWord).length;
    return tokens.filter(isWord).map((token) => `${at}-${(at += lettersIn(token))}`);
  };
  const expected = new Set(spansOf(gold.flat()));
  const found = spansOf(words);
  return (2 * found.filter((span) => expected.has(span)).length) / (expected.size + found.length);
}
