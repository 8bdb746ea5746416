import type { Cutter } from '../../analysis/words/cutter.ts';
import { bytesOf, gather, withRoom } from '../../base/arrays/columns.ts';
import { Interner } from '../../base/text/interner.ts';
import type { Strings } from '../../base/text/strings.ts';
import { PairIndex } from '../../counts/pair-index.ts';
import type { Pairs } from '../../counts/sum-pairs.ts';
import { eachClause, type Text } from './clauses.ts';
import { contextsOf, Sum, SUMS, type Contexts } from './contexts.ts';
import { packagedTraits } from './model.ts';
import { SecondOpinion } from './second-opinion.ts';

/** Notes what surrounds each row of a table, in some shards. Each distinct clause is cut only once. */
export class ContextReader {
  private readonly index: PairIndex;
  private readonly opinion: SecondOpinion;
  /** Each is its words' numbers. */
  private readonly clauses = new Interner();
  private times = new Uint32Array(0);
  /** Beside each word of those clauses, the row that it ends, or -1. */
  private rows = new Int32Array(0);
  /** Where each clause starts there. */
  private starts = new Uint32Array(1);
  private readonly lastDocuments: Uint32Array;

  /** `layerWords` has the vocabulary's number for each of the table's words. */
  constructor(
    cutter: Cutter,
    vocabulary: Strings,
    { left, right }: Pairs,
    layerWords: Uint32Array,
    traitsOf = packagedTraits(),
  ) {
    this.index = PairIndex.of({ left: gather(layerWords, left), right: gather(layerWords, right) });
    this.opinion = new SecondOpinion(cutter, vocabulary, left.length, traitsOf);
    this.lastDocuments = new Uint32Array(left.length);
  }

  read(shard: Text): void {
    const { clauses } = this;
    const [{ sums }, lastDocuments] = [this.opinion, this.lastDocuments.fill(0)];
    let bytes: Uint8Array = new Uint8Array(0);
    eachClause(shard, (clause, length, document) => {
      if (bytes.length !== 4 * clause.length) bytes = bytesOf(clause);
      clauses.reserve(1, 4 * length);
      const { size } = clauses;
      const id = clauses.intern(bytes, 0, 4 * length);
      if (id === size) this.findRows(id, clause, length);
      this.times[id]++;
      const { rows } = this;
      for (let at = this.starts[id] + 1, end = at + length - 1; at < end; at++) {
        const row = rows[at];
        if (row < 0 || lastDocuments[row] === document) continue;
        lastDocuments[row] = document;
        sums[SUMS * row + Sum.Documents]++;
      }
    });
  }

  private findRows(id: number, clause: Uint32Array, length: number): void {
    const start = this.starts[id];
    this.times = withRoom(this.times, id + 1);
    this.starts = withRoom(this.starts, id + 2);
    this.starts[id + 1] = start + length;
    const rows = (this.rows = withRoom(this.rows, start + length));
    rows[start] = -1;
    for (let i = 1; i < length; i++) rows[start + i] = this.index.find(clause[i - 1], clause[i]);
  }

  finish(): Contexts {
    const { opinion, starts, times } = this;
    const { text } = this.clauses.strings;
    const words = new Uint32Array(text.buffer, text.byteOffset, text.length >> 2);
    for (let id = 0; id < this.clauses.size; id++) {
      opinion.add(
        words.subarray(starts[id], starts[id + 1]),
        this.rows.subarray(starts[id], starts[id + 1]),
        times[id],
      );
    }
    return contextsOf(opinion.sums, opinion.box);
  }
}
