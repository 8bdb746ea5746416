/** MurmurHash3's finalizer: a bijection on 32-bit integers that spreads every bit. */
export function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

export function hashBytes(bytes: Uint8Array, start: number, end: number, seed: number): number {
  let hash = mix(seed ^ 0x811c9dc5);
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return mix(hash);
}

/** A 32-bit hash as a number in [0, 1). */
export const toUnit = (hash: number): number => (hash >>> 0) / 0x1_0000_0000;

/** Numbers in [0, 1). Streams with different seeds are independent. */
export function seededRandom(...seeds: number[]): () => number {
  const stream = seeds.reduce((hash, seed) => mix(hash + 0x9e3779b9) ^ mix(seed), 0);
  let counter = 0;
  return () => toUnit(mix(mix(++counter) + stream));
}

/** Shuffles in place, and returns, the items. */
export function shuffle<Items extends unknown[] | Uint32Array>(
  items: Items,
  random: () => number,
): Items {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const swapped = items[i];
    items[i] = items[j];
    items[j] = swapped;
  }
  return items;
}
