import type { LayerShard } from '../../corpus/layer.ts';
import { FIRST_TYPE, STRIDE } from '../../corpus/tokens.ts';
import { gatherRights, pairMask } from '../../counts/gather-rights.ts';
import type { Pairs } from '../../counts/sum-pairs.ts';
import type { CutJudge } from './cut-judge.ts';

/** Pairs in which those with the same left word are together. */
export type WordPairs = Omit<Pairs, 'count'>;

/** For some cuts: the row of the pair that the cut lies in, and the risk of the cut. */
export interface Marks {
  /** What is no row has the number after the last. */
  rows: Uint32Array;
  /** 0 at the edge of a clause. */
  risks: Uint16Array;
}

const UNLISTED = -1;

/** What is known of the left word at hand with each right word. It holds if `Turn` is the current one. */
const enum Known {
  Turn,
  Row,
  Listed,
  /** 0 until it is needed. */
  Risk,
}
const KNOWN = 4;

/** For each word, where its pairs as the left word start and end. */
function spansOf(left: Uint32Array, words: number): Uint32Array {
  const spans = new Uint32Array(2 * words);
  for (let i = 0; i < left.length; i++) {
    if (spans[2 * left[i] + 1] === 0) spans[2 * left[i]] = i;
    spans[2 * left[i] + 1] = i + 1;
  }
  return spans;
}

/**
 * Finds the row and the risk of each occurrence with no hash table: one left word's pairs are spread
 * over a dense array of right words. A listed pair is judged once, and a rarer one once a shard.
 */
export class CutMarker {
  private readonly known: Int32Array;
  private turn = 0;
  private readonly rowSpans: Uint32Array;
  private readonly listedSpans: Uint32Array;
  private readonly listedRisks: Uint16Array;

  constructor(
    private readonly judge: CutJudge,
    private readonly rows: WordPairs,
    private readonly listed: Pairs,
  ) {
    this.known = new Int32Array(KNOWN * judge.words);
    this.rowSpans = spansOf(rows.left, judge.words);
    this.listedSpans = spansOf(listed.left, judge.words);
    this.listedRisks = new Uint16Array(listed.left.length);
  }

  /** Marks the cut before each token, and that after the last. */
  mark(shard: LayerShard): Marks {
    const { tokens } = shard;
    const { rights, ends } = gatherRights(shard);
    const gathered = { rows: rights, risks: new Uint16Array(rights.length) };
    this.markAll(shard, gathered, ends);
    gathered.rows[rights.length - 1] = this.rows.left.length;

    const marks = {
      rows: new Uint32Array(tokens.length),
      risks: new Uint16Array(tokens.length + 1),
    };
    for (let at = 1; at < tokens.length; at += STRIDE)
      putInTextOrder(tokens, at, Math.min(tokens.length, at + STRIDE), ends, gathered, marks);
    return marks;
  }

  /** Leaves `ends` at the start of each left type's pairs. */
  private markAll({ asLeft, words }: LayerShard, gathered: Marks, ends: Uint32Array): void {
    for (let type = FIRST_TYPE; type < asLeft.length; type++) {
      const end = ends[type];
      if (asLeft[type] > 0) this.markLeft(words, type, gathered, (ends[type] -= asLeft[type]), end);
    }
  }

  /** Replaces the right types of one left type's pairs by their rows, and sets their risks. */
  private markLeft(
    words: Uint32Array,
    type: number,
    { rows, risks }: Marks,
    start: number,
    end: number,
  ): void {
    const { known } = this;
    const left = words[type];
    this.turn++;
    this.spread(Known.Row, this.rows.right, this.rowSpans, left);
    this.spread(Known.Listed, this.listed.right, this.listedSpans, left);
    for (let at = start; at < end; at++) {
      const right = words[rows[at]];
      const place = this.placeOf(right);
      risks[at] = known[place + Known.Risk] ||= this.riskOf(
        left,
        right,
        known[place + Known.Listed],
      );
      rows[at] = known[place + Known.Row];
    }
  }

  private spread(fact: Known, rights: Uint32Array, spans: Uint32Array, left: number): void {
    for (let i = spans[2 * left], end = spans[2 * left + 1]; i < end; i++)
      this.known[this.placeOf(rights[i]) + fact] = i;
  }

  private placeOf(right: number): number {
    const { known, turn } = this;
    const place = KNOWN * right;
    if (known[place + Known.Turn] !== turn) {
      known[place + Known.Turn] = turn;
      known[place + Known.Row] = this.rows.left.length;
      known[place + Known.Listed] = UNLISTED;
      known[place + Known.Risk] = 0;
    }
    return place;
  }

  private riskOf(left: number, right: number, listed: number): number {
    const isListed = listed !== UNLISTED;
    if (isListed && this.listedRisks[listed] !== 0) return this.listedRisks[listed];
    const risk = this.judge.riskOf(left, right, isListed ? this.listed.count[listed] : 0);
    if (isListed) this.listedRisks[listed] = risk;
    return risk;
  }
}

function putInTextOrder(
  tokens: Uint32Array,
  start: number,
  end: number,
  next: Uint32Array,
  { rows, risks }: Marks,
  { rows: toRows, risks: toRisks }: Marks,
): void {
  for (let i = start; i < end; i++) {
    const left = tokens[i - 1];
    const paired = pairMask(left, tokens[i]);
    const at = next[left & paired];
    toRows[i] = rows[at];
    toRisks[i] = risks[at];
    next[left & paired] = at - paired;
  }
}
