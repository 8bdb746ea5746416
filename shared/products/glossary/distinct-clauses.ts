import { withRoom } from '../../base/arrays/columns.ts';
import { Interner } from '../../base/text/interner.ts';
import type { TextPart } from '../../corpus/text-index/text-part.ts';
import { DOCUMENT_END } from '../../corpus/tokens.ts';
import { classOf } from './word-classes.ts';
import type { WordClass } from './word-facts.ts';

/** Stands before and after each clause. */
export const EDGE = 0;
/** Stands for a run of numbers and names, so that a filled-in form is one clause however filled. */
export const BLANK = 1;

/** The corpus with each clause only once, which keeps boilerplate from passing for evidence. */
export class DistinctClauses {
  readonly texts = ['', ''];
  readonly classes: WordClass[] = ['function', 'number'];
  private stream = new Uint32Array(2);
  private documentAt = new Uint32Array(2);
  private size = 2;
  private document = 0;
  private readonly numbers = new Map<string, number>();
  private readonly seen = new Interner();

  constructor(readonly keepsNames: boolean) {}

  /** The clauses end to end, with two edges before the first. */
  get words(): Uint32Array {
    return this.stream.subarray(0, this.size);
  }

  /** For each word, the document in which its clause was first met. */
  get documents(): Uint32Array {
    return this.documentAt.subarray(0, this.size);
  }

  add(part: TextPart): void {
    const { tokens } = part;
    const wordOf = this.numberTypes(part);
    const stream = (this.stream = withRoom(this.stream, this.size + tokens.length + 2));
    this.documentAt = withRoom(this.documentAt, stream.length);
    const bytes = new Uint8Array(stream.buffer);
    let end = this.size;
    for (let at = 0; at < tokens.length; at++) {
      const word = wordOf[tokens[at]];
      if (word !== EDGE) {
        if (word !== BLANK || stream[end - 1] !== BLANK) stream[end++] = word;
        continue;
      }
      if (end > this.size) end = this.closeClause(bytes, end);
      if (tokens[at] === DOCUMENT_END) this.document++;
    }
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
    const wordClass = classOf(text);
    const isBlank = !this.keepsNames && (wordClass === 'number' || wordClass === 'person');
    word = isBlank ? BLANK : this.texts.length;
    if (word !== BLANK) {
      this.texts.push(text);
      this.classes.push(wordClass);
    }
    this.numbers.set(text, word);
    return word;
  }
}
