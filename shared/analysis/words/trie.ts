// A trie in one hash table. A node is the offset of its slot, which holds the node's parent; its
// symbol, with a bit above it for each value of `symbol & 15` among its children; and its value.
// Slot 0 holds how many slots a hash can name, and slot 1 is the root.
// Slots are probed in order and the last is always free, so every search ends.

export type Trie = Int32Array;
export const ROOT = 3;
export const NONE = 0;
const SLOT = 3;
const PARENT = 0;
const SYMBOL = 1;
const VALUE = 2;
/** Slots past those that a hash can name, for the probes that start near the end. */
const SPARE = 64;

const homeOf = (trie: Trie, parent: number, symbol: number) => {
  const hash = Math.imul(Math.imul(parent, 0x9e3779b1) ^ symbol, 0x85ebca6b) >>> 1;
  return SLOT * (2 + (((hash / 0x8000_0000) * trie[0]) | 0));
};

export function childOf(trie: Trie, parent: number, symbol: number): number {
  if ((trie[parent + SYMBOL] & (0x10000 << (symbol & 15))) === 0) return NONE;
  for (let node = homeOf(trie, parent, symbol); trie[node + PARENT] !== NONE; node += SLOT)
    if (trie[node + PARENT] === parent && (trie[node + SYMBOL] & 0xffff) === symbol) return node;
  return NONE;
}

/** 0 if no key ends at this node. */
export const valueAt = (trie: Trie, node: number): number => trie[node + VALUE];

export function trieOf(entries: ReadonlyMap<string, number>): Trie {
  const keys = [...entries.keys()].sort();
  let nodes = 0;
  keys.forEach((key, i) => {
    let shared = 0;
    while (i > 0 && shared < key.length && key[shared] === keys[i - 1][shared]) shared++;
    nodes += key.length - shared;
  });
  for (let homes = Math.ceil(1.6 * nodes) + 1; ; homes += SPARE) {
    const trie = new Int32Array(SLOT * (2 + homes + SPARE));
    trie[0] = homes;
    if (keys.every((key) => insert(trie, key, entries.get(key) ?? 0))) return trie;
  }
}

/** False if the key would take the last slot. */
function insert(trie: Trie, key: string, value: number): boolean {
  let parent = ROOT;
  for (let at = 0; at < key.length; at++) {
    const symbol = key.charCodeAt(at);
    let node = childOf(trie, parent, symbol);
    if (node === NONE) {
      for (node = homeOf(trie, parent, symbol); trie[node + PARENT] !== NONE;) node += SLOT;
      if (node + SLOT === trie.length) return false;
      trie[node + PARENT] = parent;
      trie[node + SYMBOL] = symbol;
      trie[parent + SYMBOL] |= 0x10000 << (symbol & 15);
    }
    parent = node;
  }
  trie[parent + VALUE] = value;
  return true;
}
