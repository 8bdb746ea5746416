import { sum } from '../../shared/base/arrays/columns.ts';
import { readAhead } from '../../shared/base/concurrently.ts';
import { InputError } from '../../shared/base/errors.ts';
import { counted } from '../../shared/base/text/wording.ts';
import { mergeLayer, putShard, type Layer } from '../../shared/corpus/layer.ts';
import { readShard, type ReadSettings } from '../../shared/corpus/read-shard.ts';
import { DOCUMENT_END, type Totals } from '../../shared/corpus/tokens.ts';
import { unpackShard, type TextShard } from '../../shared/input/shards.ts';
import { Unmatched, type ConditionTally } from '../../shared/input/unmatched.ts';
import { INDEX } from '../../shared/run/run-folder.ts';
import type { Key, Work } from '../../shared/store/work.ts';
import { joiningLayer, pass } from '../engine/effort.ts';
import { perform, type FanOut, type Milestone, type Plan } from '../engine/fan-out.ts';
import { MEASURED } from '../engine/measured.ts';
import { defineStage, outputOf } from '../engine/stage.ts';
import { cut, emptyCorpus, planStage, shardKey, type Corpus, type TextShards } from './plan.ts';
import { indexText, layerOfText, putTextDetails, type ReadText } from './sort-documents.ts';

interface Part {
  totals: Totals;
  /** Whether the shard's first documents go on from the shard before, and its last ones too. */
  continues: boolean;
  oneFile: boolean;
  lastFileDocuments: number;
  /** Set if the shard gave no document. */
  tallies?: Key<ConditionTally[]>;
}

const read: FanOut<
  { shards: TextShards; reading: ReadSettings },
  Part,
  ReadText & { noMatch?: string }
> = {
  name: 'read',
  tasks: ({ shards }) => sum(shards.perBatch),

  async task({ shards, reading }, shard, work) {
    const pieces = unpackShard(await work.table<TextShard>(shardKey(shards, shard)));
    const unmatched = new Unmatched();
    const { tokens, strings, ...details } = await readShard(work.store, pieces, reading, unmatched);
    const tallies =
      tokens.length === 0
        ? await work.putJson(`parts/unmatched-${shard}`, unmatched.tallies)
        : undefined;
    await putTextDetails(work, shard, details);
    const totals = await putShard(work, shard, tokens, strings);

    const { runs } = details;
    const lastFile = runs.findLastIndex((run) => run.first);
    const lastFileDocuments =
      lastFile > 0
        ? tokens.subarray(runs[lastFile - 1].end).filter((type) => type === DOCUMENT_END).length
        : totals.documents;
    return { totals, continues: !runs[0].first, oneFile: lastFile < 0, lastFileDocuments, tallies };
  },

  async merge(_, parts, work) {
    let carried = 0;
    const before = parts.map(({ continues, oneFile, lastFileDocuments }) => {
      const earlier = continues ? carried : 0;
      carried = (oneFile ? earlier : 0) + lastFileDocuments;
      return earlier;
    });
    return {
      layer: await mergeLayer(
        work,
        parts.map(({ totals }) => totals),
      ),
      before: await work.putJson('before', before),
      noMatch: await explainNoMatch(parts, work),
    };
  },
  spent: ({ shards }) => [shards.folder],
};

/** Why `--where` left no document, if that is so. */
async function explainNoMatch(parts: Part[], work: Work): Promise<string | undefined> {
  const keys = parts.flatMap(({ tallies }) => tallies ?? []);
  if (keys.length < parts.length) return undefined;
  const unmatched = new Unmatched();
  for await (const tallies of readAhead(keys, (key) => work.json<ConditionTally[]>(key)))
    for (const tally of tallies) unmatched.add(tally);
  return unmatched.explain();
}

/** Reads a planned corpus into a layer of words. */
export function* readCorpus(
  { cutting, reading, inputs }: Corpus,
  milestone: Milestone,
): Plan<ReadText> {
  const { shards } = yield* perform(cut, cutting, { ...milestone, to: milestone.from });
  const { noMatch, ...text } = yield* perform(read, { shards, reading }, milestone);
  if (noMatch) throw new InputError(`${inputs.locations.join(', ')}: ${noMatch}`);
  if (text.layer.totals.words === 0) throw emptyCorpus(inputs.locations);
  return text;
}

/** `layer` is what the run counts. `text` is all that was read, duplicates too. */
export const readStage = defineStage({
  name: 'read',
  title: 'Read and segment',
  needs: [planStage],
  results: [INDEX.folder],
  estimate(scale, { segmented }) {
    const { readSegmented, readRaw } = MEASURED.nanosecondsPerWord;
    const nanoseconds = segmented ? readSegmented : readRaw;
    return [pass(scale, scale.shards, { nanoseconds, bytes: 12, merge: joiningLayer(scale) })];
  },
  *plan(run) {
    const { dedupe } = run.job;
    const text = yield* readCorpus(outputOf(run, planStage), { from: 0, to: dedupe ? 0.7 : 1 });
    let { layer } = text;
    const findings = [];
    if (dedupe) {
      const index = yield* indexText(text, true, { label: 'duplicates', from: 0.7, to: 0.9 });
      layer = yield* perform(layerOfText, index, { from: 0.9, to: 1 });
      findings.push(`Dropped ${counted(index.duplicates, 'duplicate document')}.`);
    }
    const { documents, clauses, words } = layer.totals;
    findings.push(
      `${counted(documents, 'document')}, ${counted(clauses, 'clause')}, ${counted(words, 'word')}.`,
    );
    return { layer, text, findings };
  },
});
