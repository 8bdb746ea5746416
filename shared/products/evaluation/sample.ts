import { hashBytes } from '../../base/arrays/random.ts';
import { byCodePoint } from '../../base/text/sort-strings.ts';
import type { Ranked } from './conditions.ts';

/** How a sheet was drawn. Each row carries it, so that the draw can be repeated for scoring. */
export interface Sampling {
  seed: number;
  /** Candidates from each condition. */
  size: number;
  /** Drawn from this many of its best. By default from all. */
  top?: number;
  /** By default all. */
  conditions?: string[];
}

export const describeSampling = ({ seed, size, top, conditions }: Sampling): string =>
  `seed ${seed} size ${size}${top ? ` top ${top}` : ''}${conditions ? ` of ${conditions.join(' ')}` : ''}`;

export function parseSampling(text: string): Sampling | undefined {
  const match = /^seed (\d+) size (\d+)(?: top (\d+))?(?: of (.+))?$/.exec(text);
  if (!match) return undefined;
  const [, seed, size, top, conditions] = match as (string | undefined)[];
  return {
    seed: Number(seed),
    size: Number(size),
    top: top === undefined ? undefined : Number(top),
    conditions: conditions?.split(' '),
  };
}

function hashOf(term: string, seed: number): number {
  const bytes = Buffer.from(term);
  return hashBytes(bytes, 0, bytes.length, seed) >>> 0;
}

/** Names a candidate in a way that no spreadsheet will take for a date or lose in an encoding. */
export const idOf = (term: string): string =>
  `c-${[1, 2].map((seed) => hashOf(term, seed).toString(36).padStart(7, '0')).join('')}`;

/** A masked candidate is named by where it stands, since a short text can be guessed from its hash. */
export const maskedIdOf = (condition: string, place: number): string =>
  idOf(`${condition} ${place}`).replace('c', 'm');

/**
 * The candidates with the lowest hashes. That is a uniform sample of each condition, and yet
 * conditions share as many candidates as they can, which spares the labellers.
 */
export const drawSample = (ranking: Ranked[], { seed, size, top }: Sampling): Ranked[] =>
  ranking
    .slice(0, top)
    .map((ranked) => ({ ranked, hash: hashOf(ranked.term, seed) }))
    .sort((a, b) => a.hash - b.hash || byCodePoint(a.ranked.term, b.ranked.term))
    .slice(0, size)
    .map(({ ranked }) => ranked);
