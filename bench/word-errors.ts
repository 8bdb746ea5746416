import { isWord } from '../shared/chinese/characters.ts';

export interface WordErrors {
  /** The share of the true words that were not found. */
  missed: number;
  /** 1 − F1. */
  wrong: number;
  /** The share of the words found that take in part of a true word and reach beyond it. */
  straddling: number;
}

/** Where each word starts and ends, in letters, so that punctuation need not be there. */
function spansOf(tokens: string[]): [start: number, end: number][] {
  let at = 0;
  return tokens.filter(isWord).map((token) => [at, (at += [...token].filter(isWord).length)]);
}

export function wordErrors(trueTokens: string[], tokens: string[]): WordErrors {
  const [expected, found] = [spansOf(trueTokens), spansOf(tokens)];
  if (expected.at(-1)?.[1] !== found.at(-1)?.[1])
    throw new Error('The two cuts are not of one text.');
  const endOf = new Map(expected);
  const boundaries = new Set(expected.flat());
  const right = found.filter(([start, end]) => endOf.get(start) === end).length;
  const straddling = found.filter(([start, end]) => {
    if (boundaries.has(start) && boundaries.has(end)) return false;
    for (let at = start + 1; at < end; at++) if (boundaries.has(at)) return true;
    return false;
  }).length;
  return {
    missed: 1 - right / expected.length,
    wrong: 1 - (2 * right) / (expected.length + found.length),
    straddling: straddling / found.length,
  };
}
