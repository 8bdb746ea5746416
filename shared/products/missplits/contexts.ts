import { gather, indexesWhere } from '../../base/arrays/columns.ts';
import type { LayerShard } from '../../corpus/layer.ts';
import { DOCUMENT_END, STRIDE } from '../../corpus/tokens.ts';
import type { Pairs } from '../../counts/sum-pairs.ts';
import { CERTAIN, RISK_BITS, type CutJudge } from './cut-judge.ts';
import { CutMarker, type Marks, type WordPairs } from './cut-marker.ts';
import { SUSPECT, SuspectRuns, type Runs } from './suspect-runs.ts';

/** What is added up over a row's occurrences. All are whole numbers, so order does not matter. */
export const enum Sum {
  Documents,
  /** The risk that the cut before the pair or the one after it is false. */
  Either,
  /** How often that is more likely than not. */
  Likely,
  /** How many of those two cuts are edges of a clause. */
  Edges,
  /** Not a sum: the risk of the cut in the middle. */
  Middle,
}
export const SUMS = 5;

/** What some of the shards show of the rows that they have. */
export interface Contexts extends Runs {
  rows: Uint32Array;
  sums: Float64Array;
}

/** Judges every cut of the text, and notes what surrounds each row. */
export class ContextReader {
  private readonly rows: number;
  private readonly cuts: CutMarker;
  private readonly sums: Float64Array;
  private readonly lastDocuments: Uint32Array;
  private document = 1;
  private readonly runs = new SuspectRuns();

  constructor(
    private readonly judge: CutJudge,
    rows: WordPairs,
    listed: Pairs,
  ) {
    this.rows = rows.left.length;
    this.cuts = new CutMarker(judge, rows, listed);
    this.sums = new Float64Array(SUMS * this.rows);
    this.lastDocuments = new Uint32Array(this.rows);
  }

  read(shard: LayerShard): void {
    const { tokens } = shard;
    const marks = this.cuts.mark(shard);
    const runs = this.runs.find(shard, marks.risks);
    for (let at = 1; at < tokens.length; at += STRIDE)
      this.addRows(tokens, at, Math.min(tokens.length, at + STRIDE), marks, runs);
  }

  private addRows(
    tokens: Uint32Array,
    from: number,
    to: number,
    { rows, risks }: Marks,
    runs: Uint32Array,
  ): void {
    const { sums, lastDocuments } = this;
    for (let position = from; position < to; position++) {
      const row = rows[position];
      if (row === this.rows) {
        if (tokens[position] === DOCUMENT_END) this.document++;
        continue;
      }
      const at = SUMS * row;
      const start = risks[position - 1];
      const middle = risks[position];
      const end = risks[position + 1];
      const either = start + end - ((start * end) >> RISK_BITS);
      // `x >>> 31` is 1 if x is negative, with no branch.
      sums[at + Sum.Documents] += (lastDocuments[row] - this.document) >>> 31;
      lastDocuments[row] = this.document;
      sums[at + Sum.Either] += either;
      sums[at + Sum.Edges] += ((start - 1) >>> 31) + ((end - 1) >>> 31);
      sums[at + Sum.Middle] = middle;
      if (either + middle < SUSPECT) continue;
      sums[at + Sum.Likely] += (CERTAIN - 2 * either) >>> 31;
      this.runs.voteAt(row, position, risks, runs);
    }
  }

  finish(): Contexts {
    return contextsOf(this.sums, this.rows, this.runs);
  }
}

/** Keeps the sums of the rows that occurred. */
function contextsOf(sums: Float64Array, tableSize: number, runs: SuspectRuns): Contexts {
  const rows = indexesWhere(tableSize, (row) => sums[SUMS * row + Sum.Documents]);
  for (let i = 0; i < rows.length; i++)
    for (let sum = 0; sum < SUMS; sum++) sums[SUMS * i + sum] = sums[SUMS * rows[i] + sum];
  return { rows, sums: sums.subarray(0, SUMS * rows.length), ...runs.finish() };
}

/** What one reader would have found in all the shards that these readers had. */
export async function joinContexts(
  parts: AsyncIterable<Contexts>,
  tableSize: number,
): Promise<Contexts> {
  const sums = new Float64Array(SUMS * tableSize);
  const runs = new SuspectRuns();
  const everyRow = new Uint8Array(tableSize).fill(1);
  for await (const part of parts) {
    addContexts(sums, part);
    runs.absorb(part, everyRow);
  }
  return contextsOf(sums, tableSize, runs);
}

export function addContexts(total: Float64Array, { rows, sums }: Contexts): void {
  for (let i = 0; i < rows.length; i++) {
    const at = SUMS * rows[i];
    for (let sum = Sum.Documents; sum < Sum.Middle; sum++) total[at + sum] += sums[SUMS * i + sum];
    total[at + Sum.Middle] = sums[SUMS * i + Sum.Middle];
  }
}

/** A table's pairs, in the layer's word numbers. */
export const inLayerWords = ({ left, right }: Pairs, layerWords: Uint32Array): WordPairs => ({
  left: gather(layerWords, left),
  right: gather(layerWords, right),
});
