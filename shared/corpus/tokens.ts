import type { Strings } from '../base/text/strings.ts';

// A shard's text is a stream of its own small numbers, its types. Each clause is followed by
// one mark or more, and each document, even one with no words, by one DOCUMENT_END.
export const CLAUSE_END = 0;
export const DOCUMENT_END = 1;
export const FIRST_TYPE = 2;

/** Loops over tokens go this many at a call: V8 compiles a function better than a running loop. */
export const STRIDE = 4096;

/** The text and use of each type, the two marks included. Types may share a text. */
export interface Types extends Strings {
  counts: Uint32Array;
  /** How many pairs have the type on the left. */
  asLeft: Uint32Array;
  asRight: Uint32Array;
}

export interface Totals {
  documents: number;
  clauses: number;
  words: number;
  pairs: number;
}

export const addTotals = (a: Totals, b: Totals): Totals => ({
  documents: a.documents + b.documents,
  clauses: a.clauses + b.clauses,
  words: a.words + b.words,
  pairs: a.pairs + b.pairs,
});

export function tallyTypes(
  tokens: Uint32Array,
  strings: Strings,
): { types: Types; totals: Totals } {
  const size = strings.offsets.length - 1;
  const places = new Uint32Array(4 * size);
  for (let at = 0; at < tokens.length; at += STRIDE)
    tally(tokens, at, Math.min(tokens.length, at + STRIDE), places);
  const types = {
    ...strings,
    counts: new Uint32Array(size),
    asLeft: new Uint32Array(size),
    asRight: new Uint32Array(size),
  };
  const pairs = addPlaces(places, types);
  const documents = types.counts[DOCUMENT_END];
  const words = tokens.length - types.counts[CLAUSE_END] - documents;
  return { types, totals: { documents, clauses: words - pairs, words, pairs } };
}

/** Counts each type in four places: 1 is added if a word comes after it, and 2 if one comes before. */
function tally(tokens: Uint32Array, start: number, end: number, places: Uint32Array): void {
  let before = start > 0 ? (DOCUMENT_END - tokens[start - 1]) >>> 31 : 0;
  let type = tokens[start];
  for (let i = start + 1; i <= end; i++) {
    const next = i < tokens.length ? tokens[i] : CLAUSE_END;
    places[(type << 2) | (before << 1) | ((DOCUMENT_END - next) >>> 31)]++;
    before = (DOCUMENT_END - type) >>> 31;
    type = next;
  }
}

function addPlaces(places: Uint32Array, { counts, asLeft, asRight }: Types): number {
  let pairs = 0;
  for (let type = 0, at = 0; type < counts.length; type++, at += 4) {
    counts[type] = places[at] + places[at + 1] + places[at + 2] + places[at + 3];
    if (type < FIRST_TYPE) continue;
    pairs += asLeft[type] = places[at + 1] + places[at + 3];
    asRight[type] = places[at + 2] + places[at + 3];
  }
  return pairs;
}
