// The fan-outs that a job will have, and the work in each, from the size of its corpus alone.
// The sizes of objects are those that a run on the judgments leaves in its cache.

import { experimentsOf, partitionsOf, vectorsCovered } from '../../shared/grid/settings.ts';
import type { Job } from '../../shared/job.ts';
import { FAN_IN } from '../combine.ts';
import { EVIDENCE_WORDS } from '../stages/glossary-rank.ts';
import { typesIn, type CorpusShape } from './corpus-shape.ts';
import { MEASURED } from './rates.ts';
import { DEFAULT_WORKERS } from './settings.ts';

/** What one step does. `waits` are the requests that it must make one after another. */
export type Effort = Partial<Record<'seconds' | 'bytes' | 'reads' | 'writes' | 'waits', number>>;

export interface FanOutModel {
  tasks: number;
  task: Effort;
  merge: Effort;
}

export const REQUESTS_AT_ONCE = 16;
const WHOLE_GRID = 6_975_757_440;

const single = (merge: Effort): FanOutModel => ({ tasks: 0, task: {}, merge });

function planning({ files, bytes, batches, shards }: CorpusShape): FanOutModel[] {
  const [filesEach, shardsEach] = [files / batches, shards / batches];
  const task = {
    seconds: bytes / batches / 100e6,
    bytes: shards > batches ? 0 : (2 * bytes) / batches, // A large file is only sampled.
    reads: filesEach + shardsEach,
    writes: shardsEach,
    waits: filesEach / REQUESTS_AT_ONCE + 2 * shardsEach,
  };
  // S3 lists a thousand keys in about the time of ten requests.
  const waits = files / 100 + batches / REQUESTS_AT_ONCE + 8;
  return [single({ writes: batches + files / 1000, waits }), { tasks: batches, task, merge: {} }];
}

function searching(job: Job, { rows }: CorpusShape): FanOutModel[] {
  const share = (tasks: number, seconds: number) => ({
    tasks,
    task: { seconds: seconds / tasks, bytes: 40 * rows, reads: 2, waits: 2 },
    merge: { bytes: 60 * rows, reads: 3, writes: 3, waits: 6 },
  });
  return experimentsOf(job).flatMap((experiment) => {
    const vectors = vectorsCovered(experiment);
    const tasks = partitionsOf(experiment, job.workers ?? DEFAULT_WORKERS);
    const labelling = single({ bytes: 120 * rows, reads: 3, writes: 1, waits: 4 });
    return [labelling, share(tasks, (MEASURED.gridSeconds * vectors) / WHOLE_GRID), share(8, 8)];
  });
}

/** By the name of the stage. */
export function modelJob(job: Job, shape: CorpusShape): Record<string, FanOutModel[]> {
  const { words, shards, partitions, parts, vocabularyBytes, rows } = shape;
  const rate = MEASURED.nanosecondsPerWord;

  /** Tasks that share the corpus. Each moves some bytes for each of its words, and some besides. */
  const pass = (tasks: number, nanoseconds: number, perWord: number, besides = 0, merge = {}) => ({
    tasks,
    task: {
      seconds: (1e-9 * nanoseconds * words) / tasks,
      bytes: (perWord * words) / tasks + besides,
      ...{ reads: 4, writes: 2, waits: 5 },
    },
    merge,
  });
  /** A pass in which each task reads its own section of every shard. */
  const gather = ({ task, ...rest }: FanOutModel) => ({
    ...rest,
    task: { ...task, reads: 2 * shards, waits: (2 * shards) / REQUESTS_AT_ONCE + 2 },
  });
  /** A merge that reads this many parts of this size, in turn. */
  const adding = (count: number, size: number, writes = 2) => ({
    seconds: (count * size) / 300e6,
    bytes: count * size,
    ...{ reads: count, writes, waits: count / 2 + writes },
  });

  /** The levels that add large parts up in groups, until no more than `most` are left. */
  const combining = (count: number, most: number, sizeOf: (parts: number) => number) => {
    const levels: FanOutModel[] = [];
    for (; count > most; count = Math.ceil(count / FAN_IN)) {
      levels.push({
        tasks: Math.ceil(count / FAN_IN),
        task: adding(Math.min(count, FAN_IN), sizeOf(count)),
        merge: {},
      });
    }
    return { levels, left: count };
  };

  const overRows = { ...adding(4, (vocabularyBytes + 150 * rows) / 4), seconds: 2e-6 * rows };
  const joinLayer = adding(shards, 20 * typesIn(words / shards), shards);
  const sidesBytes = 48 * typesIn(words) + 0.3 * (words / partitions);
  const round = [
    pass(shards, rate.round / 3, 4),
    gather(pass(partitions, rate.round / 3, 1, vocabularyBytes, overRows)),
    pass(shards, rate.round / 3, 8, 0, joinLayer),
  ];
  const eachMeasure = [
    ...Array.from({ length: job.iterateRounds }, () => [
      ...round,
      ...(job.iterateControls ? round.slice(1) : []),
    ]).flat(),
    { tasks: 1 + job.iterateRounds * (job.iterateControls ? 2 : 1), task: overRows, merge: {} },
  ];
  const judges = Math.min(shards, Math.max(2, Math.ceil(words / 8e6)));
  // What a judge finds is distinct pairs and runs, which are taken to follow Heaps' law too.
  const contextBytes = (count: number) => ((2.4 * words) / judges) * Math.sqrt(judges / count);
  const contexts = combining(judges, FAN_IN, contextBytes);
  const readContexts = adding(contexts.left, contextBytes(contexts.left));
  const results = parts + 40;

  return {
    plan: planning(shape),
    read: [pass(shards, job.segmented ? rate.readSegmented : rate.readRaw, 12, 0, joinLayer)],
    count: [pass(shards, rate.count, 4)],
    score: [gather(pass(partitions, rate.score, 1, 0, overRows))],
    index: [pass(shards, rate.index / 2, 10), gather(pass(parts, rate.index / 2, 10))],
    collocations: [
      gather(pass(partitions, rate.score, 1, sidesBytes)),
      ...combining(partitions, 1, () => sidesBytes).levels,
      pass(judges, rate.collocations, 5, vocabularyBytes + sidesBytes + 20 * rows),
      ...contexts.levels,
      { tasks: 2, task: readContexts, merge: {} },
      {
        tasks: 2,
        task: { ...readContexts, seconds: readContexts.seconds + overRows.seconds },
        merge: {},
      },
    ],
    grid: [single(overRows), ...searching(job, shape)],
    iterate: job.iterateMeasures.flatMap(() => eachMeasure),
    glossary: [
      single({
        ...adding(2 * job.iterateRounds, vocabularyBytes / 2),
        seconds: 1e-9 * rate.glossary * Math.min(words, EVIDENCE_WORDS),
      }),
      pass(parts, rate.glossary / 2, 4, 1e6, adding(parts, 1.6e6)),
      single(adding(3, 2e6)),
    ],
    report: [single(overRows)],
    publish: [
      single({ writes: 2 * results, waits: (2 * results) / REQUESTS_AT_ONCE }),
      { tasks: Math.ceil(results / 16), task: { writes: 16, waits: 30 }, merge: {} },
    ],
  };
}
