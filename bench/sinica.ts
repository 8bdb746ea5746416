import { readFileSync } from 'node:fs';
import type { Sentences } from '../training/treebanks.ts';
import { condaEnvironment } from '../training/workshop.ts';

const LEAF = /([\w[\]+,]+):([^:|()]+)[|)]/g;

/**
 * NLTK's sample of the Sinica Treebank (CC BY-NC-SA 2.5), which is for testing only. It joins a
 * determiner and its classifier, which the Sinica Corpus does not, so no cut inside those counts as false.
 */
export function sinicaTreebank(): Sentences {
  const prefix = condaEnvironment('nltk', '--no-deps', 'nltk_data=2022.05.27');
  const trees = readFileSync(`${prefix}/lib/nltk_data/corpora/sinica_treebank/parsed`, 'utf8');
  return trees
    .trim()
    .split('\n')
    .map((line) => {
      const [tree, ending = ''] = line.slice(line.indexOf(' ') + 1).split('#');
      const words = [...tree.matchAll(LEAF)].flatMap(([, tag, form]) =>
        tag.startsWith('DM') ? [...form] : [form],
      );
      return [...words, ending.split('(')[0]]
        .map((word) => word.replace(/\s/g, ''))
        .filter(Boolean);
    })
    .filter((words) => words.length > 0);
}
