import type { TextPart } from '../../corpus/text-index/text-part.ts';
import { FIRST_TYPE } from '../../corpus/tokens.ts';
import { classOf } from './word-classes.ts';
import type { WordClass } from './word-facts.ts';

/** In characters. A sentence that has grown this long is cut at its next comma. */
const BEST_LENGTH = 36;
/** For each end that is cut at a comma. Costs are in characters away from the best length. */
const FRAGMENT_COST = 12;
/** An unknown word may be a name that was missed, and a number may identify someone. */
const WORD_COSTS: Partial<Record<WordClass, number>> = {
  person: 1000,
  unknown: 200,
  foreign: 20,
  number: 20,
  proper: 10,
};
const [OPEN, PAUSE, STOP] = [0, 1, 2];

/** A sentence, or some whole clauses of a long one. The lower its cost, the better an example. */
export interface Passage {
  start: number;
  end: number;
  cost: number;
}

/** Walks the passages of a part, from first to last. */
export class Passages {
  private readonly costs: Uint16Array;
  private readonly endings: Uint8Array;
  private readonly lengths: Uint32Array;
  private current: Passage = { start: 0, end: 0, cost: 0 };
  private opensSentence = true;

  constructor(private readonly part: TextPart) {
    const texts = Array.from(part.isWord, (_, type) => part.textOf(type));
    this.lengths = Uint32Array.from(texts, (text) => text.length);
    this.costs = Uint16Array.from(texts, (text, type) => {
      if (part.isWord[type]) return WORD_COSTS[classOf(text)] ?? 0;
      return /^[，、。；：？！「」,.]?$/.test(text) ? 0 : 4;
    });
    this.endings = Uint8Array.from(texts, (text, type) => {
      if (type < FIRST_TYPE || /^[。！？；!?;]+$/.test(text)) return STOP;
      return /^[，,]$/.test(text) ? PAUSE : OPEN;
    });
  }

  /** The passage that holds a position, which is never before the one last asked for. */
  at(position: number): Passage {
    while (this.current.end <= position) this.current = this.next(this.current.end);
    return this.current;
  }

  private next(start: number): Passage {
    const { tokens } = this.part;
    let [end, length, cost, ending] = [start, 0, 0, OPEN];
    while (ending === OPEN || (ending === PAUSE && length < BEST_LENGTH)) {
      const type = tokens[end++];
      length += this.lengths[type];
      cost += this.costs[type];
      ending = this.endings[type];
    }
    if (!this.opensSentence) cost += FRAGMENT_COST;
    this.opensSentence = ending === STOP;
    if (!this.opensSentence) cost += FRAGMENT_COST;
    return { start, end, cost: cost + Math.abs(length - BEST_LENGTH) };
  }
}
