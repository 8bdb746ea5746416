import { sum } from '../../shared/arrays/columns.ts';
import { mapConcurrently } from '../../shared/concurrently.ts';
import { looksSegmented, scriptOf } from '../../shared/corpus/evidence.ts';
import type { Piece } from '../../shared/corpus/pieces.ts';
import type { Reading } from '../../shared/corpus/read-shard.ts';
import { packShard, sizeOf } from '../../shared/corpus/shards.ts';
import { SKIPPED_FILE, type Skipped } from '../../shared/corpus/skipped.ts';
import {
  batchSources,
  defaultShardSize,
  listSources,
  type Source,
} from '../../shared/corpus/sources.ts';
import {
  addSurveys,
  cutSources,
  describeReading,
  emptySurvey,
  type CutOptions,
  type Survey,
} from '../../shared/corpus/survey.ts';
import { findFile, type TextEntry } from '../../shared/corpus/word-list.ts';
import { InputError } from '../../shared/errors.ts';
import type { Job } from '../../shared/job.ts';
import { build } from '../../shared/packaged.ts';
import type { Remarks, RunRecord } from '../../shared/run-folder.ts';
import { RUN_FILE } from '../../shared/run/manifest.ts';
import { requireFree } from '../../shared/run/protect.ts';
import { absolute } from '../../shared/store/location.ts';
import type { Entry } from '../../shared/store/store.ts';
import { fingerprintOf } from '../../shared/store/work.ts';
import {
  perform,
  singleStep,
  type FanOut,
  type Milestone,
  type Plan,
  type Stage,
} from '../stage.ts';
import { loadSkipped, putSkipped, reportSkipped, type SkippedLists } from './plan-skipped.ts';

/** The shards of text: `perBatch[b]` of them came from batch b. */
export interface TextShards {
  folder: string;
  perBatch: number[];
}

/** The files that options name, stamped so that a change to one changes the keys that follow. */
const OPTION_FILES = ['lexicon', 'userDictionary', 'stopWords', 'vectors'] as const;
type OptionFiles = Partial<Record<(typeof OPTION_FILES)[number], TextEntry>>;

/** A corpus cut into shards, and how to read them. */
export interface Corpus extends Remarks {
  inputs: RunRecord['inputs'];
  files: OptionFiles;
  /** For each option that names files, what changes when any of them does. */
  stamps: Partial<Record<keyof Job, string>>;
  shards: TextShards;
  reading: Reading;
  hasRaw: boolean;
}

export function shardKey({ folder, perBatch }: TextShards, shard: number): string {
  let batch = 0;
  while (shard >= perBatch[batch]) shard -= perBatch[batch++];
  return `${folder}/parts/${batch}-${shard}`;
}

/** The same in any order, and from any working folder. */
const stampOf = (entries: Entry[]) =>
  fingerprintOf(entries.map(({ location, stamp }) => `${absolute(location)} ${stamp}`).sort());

const list = {
  ...singleStep('list', async (job: Job, work) => {
    const files: OptionFiles = {};
    for (const option of OPTION_FILES) {
      if (job[option] !== undefined)
        files[option] = {
          ...(await findFile(work.store, job[option])),
          encoding: job.encoding,
          fold: job.fold,
        };
    }
    const { sources, strays } = await listSources(work.store, job.inputs, job.out);
    const reference = job.reference
      ? await listSources(work.store, [job.reference], job.out)
      : undefined;
    const read = {
      ...Object.fromEntries(Object.entries(files).map(([option, file]) => [option, [file]])),
      ...(reference && { reference: reference.sources }),
      inputs: sources,
    };
    await requireFree(work.store, job.out, [RUN_FILE, 'pairs.csv'], Object.values(read).flat());
    const stamps = Object.fromEntries(
      Object.entries(read).map(([option, entries]) => [option, stampOf(entries)]),
    );

    const shardSize = job.shardSize ?? defaultShardSize(sources);
    const batches = batchSources(sources, shardSize);
    const fingerprint = fingerprintOf(sources);
    const home = work.at(`sources-${fingerprintOf([build().fingerprint, fingerprint, shardSize])}`);
    await mapConcurrently(batches, (batch, i) => home.putJson(`${i}`, batch));

    const skipped = await putSkipped(home, `skipped-${fingerprintOf(strays)}`, strays);
    const bytes = sum(sources.map(({ size }) => size));
    const inputs = { locations: job.inputs, files: sources.length, bytes, fingerprint };
    return {
      inputs,
      files,
      stamps,
      skipped,
      shardSize,
      folder: home.folder,
      batches: batches.length,
    };
  }),
  uncached: true,
};

interface CutInput {
  folder: string;
  batches: number;
  options: CutOptions;
}

const cut: FanOut<
  CutInput,
  { shards: number; survey: Survey; skipped: SkippedLists },
  { shards: TextShards; survey: Survey; skipped: SkippedLists }
> = {
  name: 'cut',
  tasks: ({ batches }) => batches,

  async task({ folder, options }, batch, work) {
    const sources = await work.json<Source[]>(`${folder}/${batch}`);
    const survey = emptySurvey();
    const skipped: Skipped[] = [];
    let shards = 0;
    let pieces: Piece[] = [];
    let bytes = 0;
    const flush = async () => {
      await work.putTable(`parts/${batch}-${shards++}`, packShard(pieces));
      [pieces, bytes] = [[], 0];
    };
    for await (const piece of cutSources(work.store, sources, options, survey, skipped)) {
      pieces.push(piece);
      bytes += sizeOf(piece);
      if (bytes >= options.shardSize) await flush();
    }
    if (pieces.length > 0) await flush();
    return { shards, survey, skipped: await putSkipped(work, `parts/skipped-${batch}`, skipped) };
  },

  async merge(_, parts, work) {
    const skipped = await loadSkipped(
      work,
      parts.flatMap((part) => part.skipped),
    );
    return {
      shards: { folder: work.folder, perBatch: parts.map((part) => part.shards) },
      survey: parts.map((part) => part.survey).reduce(addSurveys, emptySurvey()),
      skipped: await putSkipped(work, 'skipped', skipped),
    };
  },
};

export function emptyCorpus(inputs: string[], skipped: string[] = []): InputError {
  const remedy =
    skipped.length > 0
      ? `To read a file that was skipped, such as ${skipped[0]}, name it.`
      : 'Check the path, and any --text-field or --where.';
  return new InputError(`${inputs.join(', ')}: the corpus is empty: it holds no words. ${remedy}`);
}

/** Lists a job's inputs and cuts them into shards. */
export function* planCorpus(
  job: Job,
  milestone: Milestone = { from: 0, to: 1 },
  skippedFile = SKIPPED_FILE,
): Plan<Corpus> {
  const { inputs, files, stamps, shardSize, folder, batches, ...listed } = yield* perform(
    list,
    job,
    {
      ...milestone,
      to: milestone.from,
    },
  );
  const { segmented, format, encoding, textField, document, where } = job;
  const options = {
    segmented,
    format,
    encoding,
    textField,
    document,
    where,
    shardSize,
    alone: inputs.files === 1,
  };
  const { shards, survey, skipped } = yield* perform(cut, { folder, batches, options }, milestone);
  const lists = [...listed.skipped, ...skipped];
  const { names, notes } =
    lists.length > 0
      ? yield* perform(
          reportSkipped,
          { lists, inputs: job.inputs, path: skippedFile },
          { ...milestone, from: milestone.to },
        )
      : { names: [], notes: [] };
  if (sum(shards.perBatch) === 0) throw emptyCorpus(job.inputs, names);

  const reading = {
    script: scriptOf(survey.evidence),
    segmented: looksSegmented(survey.evidence),
    perLine: document ? document === 'line' : survey.files.text === 1,
    fold: job.fold,
    hmm: job.hmm,
    userDictionary: files.userDictionary,
  };
  const hasRaw = survey.files.raw > 0 || (survey.files.untold > 0 && !reading.segmented);
  return {
    inputs,
    files,
    stamps,
    shards,
    reading,
    hasRaw,
    findings: [describeReading(survey, reading)],
    notes,
  };
}

export const planStage: Stage<Corpus> = {
  name: 'plan',
  title: 'Plan shards',
  settings: [
    'inputs',
    'segmented',
    'format',
    'encoding',
    'where',
    'fold',
    'textField',
    'document',
    'userDictionary',
    'hmm',
  ],
  plan: ({ job }) => planCorpus(job),
};
