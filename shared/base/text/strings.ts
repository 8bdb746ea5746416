import { countBefore } from '../arrays/binary-search.ts';
import { bytesOf, withRoom } from '../arrays/columns.ts';

/** Strings laid end to end as UTF-8. String i is `text[offsets[i]..offsets[i + 1]]`. */
export interface Strings {
  text: Uint8Array;
  offsets: Uint32Array;
}

export const stringCount = (strings: Strings): number => strings.offsets.length - 1;

/** A function that decodes the string with a given number. */
export function stringReader({ text, offsets }: Strings): (id: number) => string {
  const bytes = bytesOf(text);
  return (id) => bytes.toString('utf8', offsets[id], offsets[id + 1]);
}

export class StringsBuilder implements Strings {
  text: Uint8Array;
  offsets: Uint32Array;
  size: number;
  private end: number;

  /** Goes on from the given strings, which it leaves as they are. */
  constructor(
    { text, offsets }: Strings = { text: new Uint8Array(0), offsets: new Uint32Array(1) },
  ) {
    this.text = text;
    this.offsets = offsets;
    this.size = offsets.length - 1;
    this.end = text.length;
  }

  /** Adds bytes to the string being built. */
  append(bytes: Uint8Array, start: number, end: number): void {
    let at = this.end;
    if (at + end - start > this.text.length) this.text = withRoom(this.text, at + end - start);
    const { text } = this;
    for (let i = start; i < end; i++) text[at++] = bytes[i];
    this.end = at;
  }

  appendFrom(strings: Strings, id: number): void {
    this.append(strings.text, strings.offsets[id], strings.offsets[id + 1]);
  }

  /** Ends the string being built, and returns its number. */
  close(): number {
    if (this.size + 2 > this.offsets.length) this.offsets = withRoom(this.offsets, this.size + 2);
    this.offsets[this.size + 1] = this.end;
    return this.size++;
  }

  finish(): Strings {
    return {
      text: this.text.subarray(0, this.end),
      offsets: this.offsets.subarray(0, this.size + 1),
    };
  }
}

export function stringsOf(texts: Iterable<string>): Strings {
  const strings = new StringsBuilder();
  for (const text of texts) {
    const bytes = Buffer.from(text);
    strings.append(bytes, 0, bytes.length);
    strings.close();
  }
  return strings.finish();
}

export function mapStrings(strings: Strings, change: (text: string) => string): Strings {
  const textOf = stringReader(strings);
  return stringsOf(Array.from({ length: stringCount(strings) }, (_, id) => change(textOf(id))));
}

export function gatherStrings(strings: Strings, ids: ArrayLike<number>): Strings {
  const picked = new StringsBuilder();
  for (let i = 0; i < ids.length; i++) {
    picked.appendFrom(strings, ids[i]);
    picked.close();
  }
  return picked.finish();
}

/** The number of `wanted` among strings in code point order, or -1. */
export function findSorted(strings: Strings, wanted: string): number {
  const bytes = Buffer.from(wanted);
  const orderAt = (id: number) =>
    bytes.compare(strings.text, strings.offsets[id], strings.offsets[id + 1]);
  const id = countBefore(stringCount(strings), (other) => orderAt(other) > 0);
  return id < stringCount(strings) && orderAt(id) === 0 ? id : -1;
}
