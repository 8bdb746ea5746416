import { mix } from '../../base/arrays/random.ts';
import { EDGE, type DistinctClauses } from './distinct-clauses.ts';
import { isOrdinal, type WordClass } from './word-classes.ts';

/** What stands on one side of a candidate. */
export interface Side {
  /** In nats. Each edge of a clause counts as a neighbour of its own. */
  entropy: number;
  /** The share of the commonest neighbour that could be part of a longer term. */
  nested: number;
  /** How far the neighbours are those of a noun phrase: 的 and 之 most, an edge least. */
  framed: number;
}

export interface Surroundings {
  /** Distinct windows of two words on either side. A formula has few, however often it recurs. */
  contexts: number;
  documents: number;
  left: Side;
  right: Side;
}

/** Only tuned, like the numbers in score.ts. Their order is that of `Side.framed`. */
const FRAMES = { edge: 0.3, function: 1, possessive: 3 };

export class SurroundingsCounter {
  private readonly words: Uint32Array;
  private readonly documents: Uint32Array;
  private readonly counts: Uint32Array;
  private readonly frames: Record<'left' | 'right', Float64Array>;

  constructor({ words, documents, texts }: DistinctClauses, classes: WordClass[]) {
    [this.words, this.documents] = [words, documents];
    this.counts = new Uint32Array(texts.length);
    const right = Float64Array.from(texts, (text, word) => {
      if (word === EDGE) return FRAMES.edge;
      if (text === '的' || text === '之') return FRAMES.possessive;
      return classes[word] === 'function' || isOrdinal(text) ? FRAMES.function : 0;
    });
    // An ordinal opens the phrase that follows it, and so cuts off whatever comes next.
    this.frames = { right, left: right.map((frame, word) => (isOrdinal(texts[word]) ? 0 : frame)) };
  }

  around(places: Uint32Array, length: number): Surroundings {
    const windows = new Set<number>();
    const distinct = places.filter(
      (at) => windows.size < windows.add(this.windowAt(at, length)).size,
    );
    let documents = 0;
    for (let i = 0; i < places.length; i++)
      if (i === 0 || this.documents[places[i]] !== this.documents[places[i - 1]]) documents++;
    return {
      contexts: distinct.length,
      documents,
      left: this.side(distinct, -1, this.frames.left),
      right: this.side(distinct, length, this.frames.right),
    };
  }

  /** A hash, small enough for a Set to hold without boxing it. */
  private windowAt(at: number, length: number): number {
    const { words } = this;
    const [before, after] = [words[at - 1], words[at + length]];
    const left = mix(before === EDGE ? 0 : words[at - 2]) + before;
    const right = mix(after === EDGE ? 0 : words[at + length + 1]) + after;
    return mix(mix(left) + right) >> 1;
  }

  private side(places: Uint32Array, offset: number, frames: Float64Array): Side {
    const { words, counts } = this;
    for (let i = 0; i < places.length; i++) counts[words[places[i] + offset]]++;
    const side = { entropy: 0, nested: 0, framed: 0 };
    for (let i = 0; i < places.length; i++) {
      const word = words[places[i] + offset];
      if (counts[word] === 0) continue;
      const share = counts[word] / places.length;
      counts[word] = 0;
      side.entropy += share * Math.log(word === EDGE ? places.length : 1 / share);
      side.framed += share * frames[word];
      if (frames[word] === 0) side.nested = Math.max(side.nested, share);
    }
    return side;
  }
}
