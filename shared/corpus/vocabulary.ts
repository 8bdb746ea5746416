import { gather, withRoom } from '../base/arrays/columns.ts';
import { InputError } from '../base/errors.ts';
import { Interner, LOOK_AHEAD } from '../base/text/interner.ts';
import { gatherStrings, type Strings } from '../base/text/strings.ts';
import { DISTINCT_BYTES, DISTINCT_WORDS, TOO_MANY_WORDS } from '../input/limits.ts';
import { FIRST_TYPE, type Types } from './tokens.ts';

/**
 * Distinct words, with counts as doubles, which stay exact past 2^32. A layer's words are numbered
 * as its shards met them, so no result may depend on those numbers.
 */
export interface Vocabulary extends Strings {
  counts: Float64Array;
  /** How many pairs have the word on the left. */
  asLeft: Float64Array;
  asRight: Float64Array;
}

/** A smaller vocabulary stays in the processor's cache. */
const CACHED_WORDS = 200_000;

/** Joins the types of shards, one shard at a time. */
export class VocabularyBuilder {
  private readonly interner = new Interner();
  private counts = new Float64Array(0);
  private asLeft = new Float64Array(0);
  private asRight = new Float64Array(0);

  get size(): number {
    return this.interner.size;
  }

  /** Returns the word that each of the shard's types is. */
  add(types: Types): Uint32Array {
    const words = new Uint32Array(types.counts.length);
    const room = this.size + words.length;
    this.counts = withRoom(this.counts, room);
    this.asLeft = withRoom(this.asLeft, room);
    this.asRight = withRoom(this.asRight, room);
    this.interner.reserve(words.length, types.text.length);
    for (let first = FIRST_TYPE; first < words.length; first += LOOK_AHEAD) {
      const last = Math.min(words.length, first + LOOK_AHEAD);
      if (this.size > CACHED_WORDS) this.interner.prefetch(types, first, last);
      this.addTypes(types, first, last, words);
    }
    if (this.size > DISTINCT_WORDS || this.interner.strings.text.length > DISTINCT_BYTES)
      throw new InputError(TOO_MANY_WORDS);
    return words;
  }

  private addTypes(types: Types, first: number, last: number, words: Uint32Array): void {
    const { interner, counts, asLeft, asRight } = this;
    const { text, offsets } = types;
    for (let type = first; type < last; type++) {
      if (types.counts[type] === 0) continue;
      const word = (words[type] = interner.intern(text, offsets[type], offsets[type + 1]));
      counts[word] += types.counts[type];
      asLeft[word] += types.asLeft[type];
      asRight[word] += types.asRight[type];
    }
  }

  finish(): Vocabulary {
    return {
      ...this.interner.strings,
      counts: this.counts.subarray(0, this.size),
      asLeft: this.asLeft.subarray(0, this.size),
      asRight: this.asRight.subarray(0, this.size),
    };
  }
}

export const gatherVocabulary = (vocabulary: Vocabulary, words: Uint32Array): Vocabulary => ({
  ...gatherStrings(vocabulary, words),
  counts: gather(vocabulary.counts, words),
  asLeft: gather(vocabulary.asLeft, words),
  asRight: gather(vocabulary.asRight, words),
});
