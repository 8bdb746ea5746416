// The clauses that the cutter learns from.

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { clausesOf, GENRES, isKeptAside, type Genre } from '../labelling/genres.ts';
import { readLabels } from '../labelling/labels.ts';
import { MATERIAL } from '../workshop.ts';

export interface Example {
  /** A genre, or a source with conventions of its own. */
  source: string;
  document: string;
  words: string[];
  /** The gaps, in units, of which the words say nothing that the guidelines would keep. */
  unknown?: number[];
  /** The names of people in a judgment, which the model must not hold. */
  names?: string[];
}

export const FOREIGN_SOURCES = ['gsd', 'trial'];

export const labelledExamples = (): Example[] =>
  (Object.keys(GENRES) as Genre[]).flatMap((source) =>
    readLabels(source, 'train').map(({ passage, words }) => ({
      source,
      document: passage.document,
      words: words.map(({ text }) => text),
      names: words.flatMap(({ text, tag }) => (source === 'judgments' && tag === 'F' ? text : [])),
    })),
  );

const readGold = (name: string) =>
  gunzipSync(readFileSync(`${MATERIAL}/gold/${name}.gz`)).toString();

type Token = [text: string, tag: string];

function exampleOf(
  source: string,
  tokens: Token[],
  mayJoin: (left: Token, right: Token) => boolean,
): Example {
  const words = tokens.map(([text]) => text);
  const unknown: number[] = [];
  let at = 0;
  tokens.forEach((token, i) => {
    if (i > 0 && mayJoin(tokens[i - 1], token)) unknown.push(at);
    // The guidelines part a determiner, a number or an adverb from much that others join to it.
    if (
      /^[這那一每各本該此不未沒就也都第].|[\d一二三四五六七八九十][年月日時]|.[是於有為]$/.test(
        token[0],
      ) ||
      (token[0].length === 4 && source === 'trial')
    )
      for (let inside = 1; inside < token[0].length; inside++) unknown.push(at + inside);
    at += token[0].length;
  });
  const names = tokens.flatMap(([text, tag]) => (source === 'trial' && tag === 'R' ? text : []));
  return { source, document: words.join(''), words, unknown, names };
}

/** GSD cuts off affixes, the units of dates and the parts of names. */
export function treebankExamples(): Example[] {
  const mayJoin = ([left, leftTag]: Token, [right, rightTag]: Token) =>
    rightTag.startsWith('SF') ||
    leftTag === 'PFA' ||
    (leftTag === 'CD' && /^[年月日時分點多餘]/.test(right)) ||
    (leftTag === 'NNP' && rightTag === 'NNP' && left.length === 1) ||
    /[·‧•]/.test(left + right) ||
    (left.length === 1 && right.length === 1 && (/^V/.test(leftTag) || /[不未無]/.test(left)));
  return ['train/gsd-2016.conllu', 'ud-gsd-dev.conllu'].flatMap((name) =>
    readGold(name)
      .split(/\n\n|^\d+\t[,，。;；:：!！?？]\t.*$/m)
      .map((clause) =>
        [...clause.matchAll(/^\d+\t(\S+)\t.*?\t.*?\t(.*?)\t/gm)].map(([, text, tag]): Token => [
          text,
          tag,
        ]),
      )
      .filter((tokens) => tokens.length > 0)
      .map((tokens) => exampleOf('gsd', tokens, mayJoin)),
  );
}

/** Labelled before the guidelines, and before any document was kept aside: clauses of those are left out. */
export function trialExamples(isHeldOut = (id: string) => isKeptAside({ id })): Example[] {
  const heldOut = GENRES.judgments()
    .filter(({ id }) => isHeldOut(id))
    .flatMap((document) =>
      [...clausesOf(document, 'judgments')].flatMap(({ text }) => [
        text,
        ...text.split(/[^\p{L}\p{N}○]/u),
      ]),
    );
  const excluded = new Set(heldOut);
  const mayJoin = ([left, leftTag]: Token, [right]: Token) =>
    left === '第' || (leftTag === 'Q' && /^[年月日時分]/.test(right)) || /^[不未]$/.test(left);
  return readGold('train/judgment-clauses.txt')
    .trim()
    .split('\n')
    .map((line) =>
      [...line.split('\t')[0].matchAll(/(\S+)\/(\w)/g)].map(([, text, tag]): Token => [text, tag]),
    )
    .map((tokens) => exampleOf('trial', tokens, mayJoin))
    .filter(({ words }) => !excluded.has(words.join('')));
}
