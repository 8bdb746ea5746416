import type { Strings } from './strings.ts';

/** So few strings are sorted by comparing them. It affects only speed. */
const FEW = 24;

/**
 * Sorts string numbers, in place, into code point order, which is the order of UTF-8 bytes.
 * A radix sort from the first byte: the strings of a pending range share `depth` bytes.
 */
export function sortByText(ids: Uint32Array, strings: Strings): Uint32Array {
  const { text, offsets } = strings;
  const digits = new Uint16Array(ids.length);
  const moved = new Uint32Array(ids.length);
  const next = new Uint32Array(258);
  const pending = [0, ids.length, 0];

  while (pending.length > 0) {
    const depth = pending.pop() as number;
    const end = pending.pop() as number;
    const start = pending.pop() as number;
    if (end - start <= FEW) {
      insertionSort(ids, strings, start, end, depth);
      continue;
    }
    let lowest = 256;
    let highest = 0;
    for (let i = start; i < end; i++) {
      const at = offsets[ids[i]] + depth;
      const digit = at < offsets[ids[i] + 1] ? text[at] + 1 : 0;
      digits[i] = digit;
      next[digit]++;
      if (digit < lowest) lowest = digit;
      if (digit > highest) highest = digit;
    }
    for (let digit = lowest, at = start; digit <= highest; digit++) {
      const size = next[digit];
      if (size > 1 && digit > 0) pending.push(at, at + size, depth + 1);
      next[digit] = at;
      at += size;
    }
    if (lowest < highest) {
      for (let i = start; i < end; i++) moved[next[digits[i]]++] = ids[i];
      for (let i = start; i < end; i++) ids[i] = moved[i];
    }
    for (let digit = lowest; digit <= highest; digit++) next[digit] = 0;
  }
  return ids;
}

function insertionSort(
  ids: Uint32Array,
  strings: Strings,
  start: number,
  end: number,
  depth: number,
): void {
  for (let i = start + 1; i < end; i++) {
    const id = ids[i];
    let j = i;
    for (; j > start && compareStrings(strings, ids[j - 1], id, depth) > 0; j--)
      ids[j] = ids[j - 1];
    ids[j] = id;
  }
}

/** Compares two strings that share their first `depth` bytes. */
export function compareStrings(
  { text, offsets }: Strings,
  a: number,
  b: number,
  depth = 0,
): number {
  const endA = offsets[a + 1];
  const endB = offsets[b + 1];
  let i = offsets[a] + depth;
  let j = offsets[b] + depth;
  for (; i < endA && j < endB; i++, j++) if (text[i] !== text[j]) return text[i] - text[j];
  return endA - i - (endB - j);
}

/** Code point order for JavaScript strings, whose own `<` compares UTF-16 units. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
