import { TAG_LETTERS, tagSet } from '../../analysis/grammar.ts';
import { withRoom } from '../../base/arrays/columns.ts';
import { Interner } from '../../base/text/interner.ts';
import type { TextPart } from '../../corpus/text-index/text-part.ts';
import { DOCUMENT_END } from '../../corpus/tokens.ts';
import {
  classOf,
  holdsFunctionWord,
  isFilledIn,
  isOrdinal,
  type WordClass,
} from './word-classes.ts';

/** Stands before and after each clause. */
export const EDGE = 0;
/** Stands for a run of numbers and names, so that a filled-in form is one clause however filled. */
export const BLANK = 1;
/** Stands for the number of an article or the like. */
export const ORDINAL = 2;
const BLANKED = tagSet('QF');
const TAGS = TAG_LETTERS.length;

/** The corpus with each clause only once, which keeps boilerplate from passing for evidence. */
export class DistinctClauses {
  readonly texts = ['', '', '第'];
  /** For each word and each tag, its uses in the distinct clauses, blanked or not. */
  private tagCounts = new Uint32Array(0);
  private stream = new Uint32Array(2);
  private documentAt = new Uint32Array(2);
  /** Where the clauses that each part added end. */
  readonly partEnds: number[] = [];
  private size = 2;
  private document = 0;
  private readonly numbers = new Map<string, number>();
  private readonly seen = new Interner();

  constructor(
    readonly keepsNames: boolean,
    private readonly isCutByOthers = false,
  ) {}

  /** The clauses end to end, with two edges before the first. */
  get words(): Uint32Array {
    return this.stream.subarray(0, this.size);
  }

  /** For each word, the document in which its clause was first met. */
  get documents(): Uint32Array {
    return this.documentAt.subarray(0, this.size);
  }

  /** Each word's, by its commonest tag. */
  classes(): WordClass[] {
    return this.texts.map((text, word) => {
      if (word <= ORDINAL) return word === BLANK ? 'number' : 'function';
      const counts = this.tagCounts.subarray(word * TAGS, (word + 1) * TAGS);
      if (isFilledIn(text)) return 'number';
      const most = Math.max(...counts);
      if (this.isCutByOthers && most > 1 && holdsFunctionWord(text)) return 'function';
      return classOf(text, counts.indexOf(most));
    });
  }

  add(part: TextPart): void {
    const { tokens, partsOfSpeech } = part;
    const wordOf = this.numberTypes(part);
    const blanked = wordOf.map((word) =>
      this.keepsNames || isOrdinal(this.texts[word]) ? 0 : BLANKED,
    );
    const tagCounts = (this.tagCounts = withRoom(this.tagCounts, this.texts.length * TAGS));
    const stream = (this.stream = withRoom(this.stream, this.size + tokens.length + 2));
    this.documentAt = withRoom(this.documentAt, stream.length);
    const bytes = new Uint8Array(stream.buffer);
    let end = this.size;
    for (let at = 0, start = 0; at < tokens.length; at++) {
      if (wordOf[tokens[at]] !== EDGE) {
        const word = (blanked[tokens[at]] >> partsOfSpeech[at]) & 1 ? BLANK : wordOf[tokens[at]];
        if (word !== BLANK || stream[end - 1] !== BLANK) stream[end++] = word;
        continue;
      }
      const { size } = this;
      if (end > size) end = this.closeClause(bytes, end);
      if (end > size)
        for (let i = start; i < at; i++) tagCounts[wordOf[tokens[i]] * TAGS + partsOfSpeech[i]]++;
      start = at + 1;
      if (tokens[at] === DOCUMENT_END) this.document++;
    }
    this.partEnds.push(this.size);
  }

  /** Keeps the clause that ends here if it is new. Returns where the next one starts. */
  private closeClause(bytes: Uint8Array, end: number): number {
    const { seen, size } = this;
    const known = seen.size;
    seen.reserve(1, 4 * (end - size));
    if (seen.intern(bytes, 4 * size, 4 * end) < known) return size;
    this.stream[end] = EDGE;
    this.documentAt.fill(this.document, size, end);
    return (this.size = end + 1);
  }

  private numberTypes(part: TextPart): Uint32Array {
    return Uint32Array.from(part.isWord, (isWord, type) =>
      isWord ? this.numberOf(part.textOf(type)) : EDGE,
    );
  }

  private numberOf(text: string): number {
    let word = this.numbers.get(text);
    if (word !== undefined) return word;
    if (!this.keepsNames && isFilledIn(text)) word = isOrdinal(text) ? ORDINAL : BLANK;
    else word = this.texts.push(text) - 1;
    this.numbers.set(text, word);
    return word;
  }
}
