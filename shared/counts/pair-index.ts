import { withRoom } from '../base/arrays/columns.ts';

const slotOf = (first: number, second: number) => {
  const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
  return (hash ^ (hash >>> 15)) << 2;
};

/** Numbers pairs of 32-bit integers from 0, in the order it first meets them. */
export class PairIndex {
  size = 0;
  firsts = new Int32Array(0);
  seconds = new Int32Array(0);
  /** Four numbers a slot: the pair, its number plus 1, and padding. At most half are in use. */
  private slots = new Int32Array(0);

  constructor(expected = 0) {
    this.grow(expected);
  }

  /** Numbers distinct pairs by their rows. */
  static of({ left, right }: Record<'left' | 'right', Uint32Array>): PairIndex {
    const index = new PairIndex(left.length);
    for (let row = 0; row < left.length; row++) index.add(left[row], right[row]);
    return index;
  }

  /** The pair's number, or -1. */
  find(first: number, second: number): number {
    return this.slots[this.probe(first, second) + 2] - 1;
  }

  add(first: number, second: number): number {
    const slot = this.probe(first, second);
    const id = this.slots[slot + 2];
    return id !== 0 ? id - 1 : this.insert(slot, first, second);
  }

  private probe(first: number, second: number): number {
    const { slots } = this;
    const wrap = slots.length - 4;
    let slot = slotOf(first, second) & wrap;
    while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second))
      slot = (slot + 4) & wrap;
    return slot;
  }

  private insert(slot: number, first: number, second: number): number {
    const id = this.size++;
    this.slots[slot] = this.firsts[id] = first;
    this.slots[slot + 1] = this.seconds[id] = second;
    this.slots[slot + 2] = id + 1;
    if (this.size === this.firsts.length) this.grow(this.size);
    return id;
  }

  private grow(least: number): void {
    const room = 1 << (32 - Math.clz32(least | 255));
    this.firsts = withRoom(this.firsts, room);
    this.seconds = withRoom(this.seconds, room);
    const slots = (this.slots = new Int32Array(8 * room));
    for (let id = 0; id < this.size; id++) {
      const slot = this.probe(this.firsts[id], this.seconds[id]);
      slots[slot] = this.firsts[id];
      slots[slot + 1] = this.seconds[id];
      slots[slot + 2] = id + 1;
    }
  }
}
