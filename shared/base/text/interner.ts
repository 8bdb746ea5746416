import { withRoom } from '../arrays/columns.ts';
import { mix } from '../arrays/random.ts';
import { InputError } from '../errors.ts';
import { stringCount, type Strings } from './strings.ts';

export const LOOK_AHEAD = 256;
const MOST_STRINGS = 100_000_000;
const MOST_BYTES = 0x7fff_ffff;

/**
 * Numbers byte strings from 0, in the order it first meets them. A slot is a hash and the number
 * plus 1. `intern` never grows anything, which keeps it quick to compile: `reserve` comes first.
 */
export class Interner {
  size = 0;
  private text = new Uint8Array(0);
  private offsets = new Uint32Array(1);
  private slots = new Int32Array(2);

  private readonly ahead = new Int32Array(LOOK_AHEAD);

  get strings(): Strings {
    const { text, offsets, size } = this;
    return { text: text.subarray(0, offsets[size]), offsets: offsets.subarray(0, size + 1) };
  }

  /** Makes room for this many more strings, of this many bytes in all. */
  reserve(strings: number, bytes: number): void {
    const size = this.size + strings;
    if (size > MOST_STRINGS || this.offsets[this.size] + bytes > MOST_BYTES) {
      throw new InputError(
        'The corpus has more than 100 million distinct words or units, or 2 GiB of them. Split it, or raise --min-count.',
      );
    }
    this.text = withRoom(this.text, this.offsets[this.size] + bytes);
    this.offsets = withRoom(this.offsets, size + 1);
    if (3 * size < this.slots.length) return;
    const old = this.slots;
    this.slots = new Int32Array(1 << (32 - Math.clz32(5 * size + 1024)));
    rehash(old, this.slots);
  }

  /** Reads the slots of strings that come next, all at once, so that their cache misses overlap. */
  prefetch({ text, offsets }: Strings, first: number, last: number): number {
    const { slots, ahead } = this;
    for (let id = first; id < last; id++)
      ahead[id - first] = hashOf(text, offsets[id], offsets[id + 1]) & (slots.length - 2);
    let read = 0;
    for (let i = 0; i < last - first; i++) read ^= slots[ahead[i]];
    return read;
  }

  intern(bytes: Uint8Array, start: number, end: number): number {
    const { slots, text, offsets, size } = this;
    const wrap = slots.length - 2;
    const length = end - start;
    const hash = hashOf(bytes, start, end);
    let slot = hash & wrap;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & wrap) {
      if (slots[slot] !== hash) continue;
      const id = slots[slot + 1] - 1;
      const other = offsets[id];
      let differs = offsets[id + 1] - other - length;
      for (let i = 0; i < length && differs === 0; i++)
        differs = text[other + i] ^ bytes[start + i];
      if (differs === 0) return id;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.size = size + 1;
    const from = offsets[size];
    for (let i = 0; i < length; i++) text[from + i] = bytes[start + i];
    offsets[size + 1] = from + length;
    return size;
  }
}

/** Numbers strings in `interner`. The first `fixed` keep their own numbers. */
export function internAll(interner: Interner, strings: Strings, fixed = 0): Uint32Array {
  const { text, offsets } = strings;
  const ids = new Uint32Array(stringCount(strings));
  interner.reserve(ids.length, text.length);
  for (let id = 0; id < ids.length; id++) {
    ids[id] = id < fixed ? id : fixed + interner.intern(text, offsets[id], offsets[id + 1]);
  }
  return ids;
}

/** The numbers of the strings that fall to each part. Equal strings always fall to the same. */
export function dealStrings({ text, offsets }: Strings, parts: number): number[][] {
  const dealt = Array.from({ length: parts }, (): number[] => []);
  for (let id = 0; id < offsets.length - 1; id++)
    dealt[(mix(hashOf(text, offsets[id], offsets[id + 1])) >>> 0) % parts].push(id);
  return dealt;
}

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = end - start;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ bytes[i], 0x2c1b3c6d);
  return hash ^ (hash >>> 15);
}

function rehash(old: Int32Array, slots: Int32Array): void {
  const wrap = slots.length - 2;
  for (let from = 0; from < old.length; from += 2) {
    if (old[from + 1] === 0) continue;
    let slot = old[from] & wrap;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & wrap;
    slots[slot] = old[from];
    slots[slot + 1] = old[from + 1];
  }
}
