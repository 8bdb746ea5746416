import { bytesOf, withRoom } from '../base/arrays/columns.ts';
import { Interner } from '../base/text/interner.ts';
import { BATCH, ClauseSplitter, LONGEST_CLAUSE, unitsIn } from './clauses.ts';
import type { Cutter } from './words/cutter.ts';

const REMEMBERED_BYTES = 32 << 20;
const SPACE = 0x20;

/** Cuts raw text into tokens, and each distinct clause only once. */
export class Segmenter {
  private readonly splitter = new ClauseSplitter();
  /** How many of the distinct clauses are cut, and for each of their units whether it ends a token. */
  private done = 0;
  private endsToken = new Uint8Array(0);
  private readonly tokens = new Uint16Array(2 * (BATCH + LONGEST_CLAUSE + 2));

  constructor(private readonly cutter: Cutter) {}

  /** The same lines as UTF-8, with a space after each token. Each punctuation mark is a token. */
  segment(text: string): Buffer {
    const printed: Buffer[] = [];
    for (const parts of this.splitter.batches(text)) {
      this.cutNewClauses();
      printed.push(Buffer.from(bytesOf(this.print(parts)).toString('utf16le')));
      if (this.splitter.distinct.strings.text.length > REMEMBERED_BYTES)
        [this.splitter.distinct, this.done] = [new Interner(), 0];
    }
    return Buffer.concat(printed);
  }

  private cutNewClauses(): void {
    const { cutter } = this;
    const { size, strings } = this.splitter.distinct;
    const units = unitsIn(strings);
    const endsToken = (this.endsToken = withRoom(this.endsToken, units.length));
    endsToken.fill(0, strings.offsets[this.done] >> 1, units.length);
    for (; this.done < size; this.done++) {
      const start = strings.offsets[this.done] >> 1;
      const count = cutter.cut(units, start, strings.offsets[this.done + 1] >> 1);
      for (let token = 0; token < count; token++) endsToken[start + cutter.ends[token] - 1] = 1;
    }
  }

  private print(parts: Int32Array): Uint16Array {
    const { endsToken, tokens } = this;
    const { strings } = this.splitter.distinct;
    const [units, { offsets }] = [unitsIn(strings), strings];
    let size = 0;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (part < 0) {
        tokens[size++] = -part;
        tokens[size++] = SPACE;
        continue;
      }
      for (let at = offsets[part] >> 1, end = offsets[part + 1] >> 1; at < end; at++) {
        tokens[size++] = units[at];
        tokens[size] = SPACE;
        size += endsToken[at];
      }
    }
    return tokens.subarray(0, size);
  }
}
