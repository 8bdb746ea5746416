import { range } from '../../shared/base/arrays/columns.ts';
import { mapConcurrently } from '../../shared/base/concurrently.ts';
import { loadShard, type Layer } from '../../shared/corpus/layer.ts';
import { countPairs, type PartialCounts } from '../../shared/counts/count-pairs.ts';
import type { Work } from '../../shared/store/work.ts';
import { pass } from '../engine/effort.ts';
import { perform, type FanOut } from '../engine/fan-out.ts';
import { MEASURED } from '../engine/measured.ts';
import { defineStage, outputOf } from '../engine/stage.ts';
import { readStage } from './read.ts';

/** Bounds the memory of a task that sums one partition. */
const PAIRS_PER_PARTITION = 40_000_000;

/** Each shard's pair counts, in one object a shard with a section for each partition. */
export interface Counts {
  folder: string;
  layer: Layer;
  partitions: number;
}

export const partitionsOf = ({ shards, totals }: Pick<Layer, 'shards' | 'totals'>): number =>
  Math.max(Math.min(shards, 4), Math.ceil(totals.pairs / PAIRS_PER_PARTITION));

export const count: FanOut<Layer, unknown, Counts> = {
  name: 'count',
  tasks: (layer) => layer.shards,
  task: async (layer, shard, work) =>
    work.putSections(
      `parts/${shard}`,
      countPairs(await loadShard(work, layer, shard), partitionsOf(layer), work.rooms),
    ),
  merge: (layer, _, { folder }) =>
    Promise.resolve({ folder, layer, partitions: partitionsOf(layer) }),
};

export const loadPartition = (
  work: Work,
  counts: Counts,
  partition: number,
): Promise<PartialCounts[]> =>
  mapConcurrently(range(counts.layer.shards), (shard) =>
    work.section<PartialCounts>(`${counts.folder}/parts/${shard}`, partition),
  );

export const countStage = defineStage({
  name: 'count',
  title: 'Count pairs',
  needs: [readStage],
  estimate: (scale) => [
    pass(scale, scale.shards, { nanoseconds: MEASURED.nanosecondsPerWord.count, bytes: 4 }),
  ],
  *plan(run) {
    return { counts: yield* perform(count, outputOf(run, readStage).layer) };
  },
});
