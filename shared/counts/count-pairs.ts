import { Rooms } from '../base/arrays/rooms.ts';
import type { LayerShard } from '../corpus/layer.ts';
import { FIRST_TYPE } from '../corpus/tokens.ts';
import { gatherRights } from './gather-rights.ts';

/**
 * One shard's counts for the left words of one partition, as runs of numbers:
 * a left word, how many right words follow, then each right word and its count.
 */
export interface PartialCounts {
  runs: Uint32Array;
}

/**
 * Counts a shard's pairs with no hash table. Right types are first gathered by their left type;
 * each left type's few are then counted in a dense array, which stays in the cache.
 * A left word belongs to the partition that is its number modulo `partitions`.
 */
export function countPairs(
  shard: LayerShard,
  partitions: number,
  rooms = new Rooms(),
): PartialCounts[] {
  const { asLeft, words } = shard;
  const { rights, ends } = gatherRights(shard, rooms);
  const { first, next } = chainByPartition(asLeft, words, partitions);
  const runs = rooms.take('runs', 2 * (rights.length + asLeft.length));
  const buckets = { rights, ends, next, counts: new Uint32Array(asLeft.length) };
  let end = 0;
  return Array.from(first, (left) => ({
    runs: runs.subarray(end, (end = writeRuns(shard, buckets, left, runs, end))),
  }));
}

/** Lists each partition's left types: `first` of them, then `next` of each, until 0. */
function chainByPartition(asLeft: Uint32Array, words: Uint32Array, partitions: number) {
  const chains = { first: new Uint32Array(partitions), next: new Uint32Array(asLeft.length) };
  for (let type = asLeft.length - 1; type >= FIRST_TYPE; type--) {
    if (asLeft[type] === 0) continue;
    chains.next[type] = chains.first[words[type] % partitions];
    chains.first[words[type] % partitions] = type;
  }
  return chains;
}

/** Writes the runs of a chain of left types, and returns where they end. `counts` is left all zeros. */
function writeRuns(
  { asLeft, words }: LayerShard,
  { rights, ends, next, counts }: Record<'rights' | 'ends' | 'next' | 'counts', Uint32Array>,
  first: number,
  runs: Uint32Array,
  end: number,
): number {
  for (let left = first; left !== 0; left = next[left]) {
    const start = (end += 2);
    for (let last = ends[left], i = last - asLeft[left]; i < last; i++) {
      const right = rights[i];
      runs[end] = right;
      end += ((counts[right]++ - 1) >>> 31) << 1; // Keeps the entry only if the type is new.
    }
    for (let at = start; at < end; at += 2) {
      const right = runs[at];
      runs[at] = words[right];
      runs[at + 1] = counts[right];
      counts[right] = 0;
    }
    runs[start - 2] = words[left];
    runs[start - 1] = (end - start) >> 1;
  }
  return end;
}
