import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { MATERIAL } from './workshop.ts';

/** Sentences, each as its tokens. */
export type Sentences = string[][];

const readTreebank = (name: string): Sentences =>
  gunzipSync(readFileSync(`${MATERIAL}/gold/${name}.conllu.gz`))
    .toString()
    .split('\n\n')
    .map((block) =>
      [...block.matchAll(/^\d+\t([^\t]+)/gm)].map(([, form]) => form.replace(/\s/g, '')),
    )
    .filter((tokens) => tokens.length > 0);

const hanOf = (tokens: string[]) => tokens.join('').replace(/\P{sc=Han}/gu, '');

/** The treebanks that are for testing, less the few sentences that GSD's training part also has. */
export function testTreebanks(): Record<string, Sentences> {
  const trained = new Set(['train/gsd-2016', 'ud-gsd-dev'].flatMap(readTreebank).map(hanOf));
  const unseen = (name: string) => readTreebank(name).filter((one) => !trained.has(hanOf(one)));
  return { GSD: unseen('ud-gsd-test'), HK: unseen('ud-hk'), PUD: unseen('ud-pud') };
}
