import { isAllHan } from '../../chinese/characters.ts';
import type { Vocabulary } from '../../corpus/vocabulary.ts';
import { PairIndex } from '../../counts/pair-index.ts';
import { EMPTY_HASH, extendHash, FIRST_HAN, LAST_HAN, type Lexicon } from './lexicon.ts';

/** A vocabulary's Han words as the lexicon spells them. Any other word has no characters here. */
export class Spellings {
  readonly codes: Uint16Array;
  /** Word i is `codes[starts[i]..starts[i + 1]]`. */
  readonly starts: Uint32Array;
  readonly hashes: Int32Array;
  /** How often the corpus has each character, in words of any length. */
  readonly characterCounts = new Float64Array(LAST_HAN + 1);
  private readonly texts: PairIndex;
  /** A bit for each word's hash. It fits the processor's cache, and rules out most other texts. */
  private readonly sieve = new Int32Array(1 << 15);
  private readonly textCounts: Float64Array;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly lexicon: Lexicon,
  ) {
    const words = vocabulary.counts.length;
    this.codes = new Uint16Array(Math.ceil(vocabulary.text.length / 3));
    this.starts = new Uint32Array(words + 1);
    this.hashes = new Int32Array(words);
    this.texts = new PairIndex(words);
    this.textCounts = new Float64Array(words);
    for (let word = 0; word < words; word++) this.spell(word);
  }

  lengthOf(word: number): number {
    return this.starts[word + 1] - this.starts[word];
  }

  /** How often the corpus has a text as one word. */
  countOf(hash: number): number {
    if ((this.sieve[hash >>> 17] & (1 << hash)) === 0) return 0;
    const id = this.texts.find(hash, 0);
    return id < 0 ? 0 : this.textCounts[id];
  }

  private spell(word: number): void {
    const { text, offsets, counts } = this.vocabulary;
    let end = this.starts[word];
    if (isAllHan(this.vocabulary, word)) {
      for (let at = offsets[word]; at < offsets[word + 1]; at += text[at] < 0xf0 ? 3 : 4) {
        const point = ((text[at] & 15) << 12) | ((text[at + 1] & 63) << 6) | (text[at + 2] & 63);
        const code = text[at] < 0xf0 ? this.lexicon.fold(point) : FIRST_HAN;
        this.codes[end++] = code;
        this.characterCounts[code] += counts[word];
      }
      const hash = (this.hashes[word] = extendHash(EMPTY_HASH, this.codes, this.starts[word], end));
      this.sieve[hash >>> 17] |= 1 << hash;
      this.textCounts[this.texts.add(hash, 0)] += counts[word];
    }
    this.starts[word + 1] = end;
  }
}
