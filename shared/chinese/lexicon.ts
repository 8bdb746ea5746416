// What the published dictionaries say of a word, in either script.

import { mix } from '../base/arrays/random.ts';
import { readPackagedTable } from '../store/packaged-table.ts';

export const LEXICON_FILE = 'lexicon.bin';

/** How CC-CEDICT has a word: not at all, only as the name of a person, or as anything else. */
export const enum Sense {
  None,
  Person,
  Word,
}

export interface LexiconColumns {
  /** Open addressing. A hash stands for its word, so that the table needs no loading. */
  hashes: Int32Array;
  /** A rate, and a `Sense` in the two lowest bits. An empty slot has 0. */
  entries: Uint32Array;
  /** The `NameCharacters`, as JSON. */
  names: Uint8Array;
}

/** The slot that holds a word, or the empty one that would. One hash picks it, and another checks it. */
export function slotOf({ hashes, entries }: LexiconColumns, word: string): number {
  let start = 1;
  for (let i = 0; i < word.length; i++) start = mix(start + word.charCodeAt(i));
  const hash = hashOf(word);
  let slot = (start >>> 1) % entries.length;
  while (entries[slot] !== 0 && hashes[slot] !== hash) slot = (slot + 1) % entries.length;
  return slot;
}

export function hashOf(word: string): number {
  let hash = 2;
  for (let i = 0; i < word.length; i++) hash = mix(hash ^ word.charCodeAt(i)) + 1;
  return hash | 0;
}

let packaged: LexiconColumns | undefined;

export const lexiconColumns = (): LexiconColumns =>
  (packaged ??= readPackagedTable<LexiconColumns>(LEXICON_FILE));

export interface Listing {
  /** Its uses in ten million words of general text. */
  rate: number;
  sense: Sense;
}

export function lookUp(word: string): Listing {
  const lexicon = lexiconColumns();
  const entry = lexicon.entries[slotOf(lexicon, word)];
  return { rate: entry >>> 2, sense: entry & 3 };
}

/** Whether a word is all Han, and CC-CEDICT has it in just this spelling. */
export const isHeadword = (word: string): boolean => lookUp(word).sense !== Sense.None;
