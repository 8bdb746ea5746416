// The fan-outs that learn a corpus's own words from its distinct clauses.

import { evidenceInClauses } from '../../shared/analysis/packaged.ts';
import { Evidence, TALLIES, type EvidenceTable } from '../../shared/analysis/words/evidence.ts';
import { SCALE } from '../../shared/analysis/words/layout.ts';
import { newWordsOf, type NewWord } from '../../shared/analysis/words/new-words.ts';
import { range } from '../../shared/base/arrays/columns.ts';
import { mapConcurrently, readAhead } from '../../shared/base/concurrently.ts';
import { csvOf } from '../../shared/base/text/csv.ts';
import { dealStrings, internAll, Interner } from '../../shared/base/text/interner.ts';
import { byCodePoint } from '../../shared/base/text/sort-strings.ts';
import { gatherStrings, stringsOf, type Strings } from '../../shared/base/text/strings.ts';
import type { Layer } from '../../shared/corpus/layer.ts';
import type { Key, Work } from '../../shared/store/work.ts';
import { gather, type FanOutSize, type Scale } from '../engine/effort.ts';
import { perform, singleStep, type FanOut, type Milestone, type Plan } from '../engine/fan-out.ts';
import { MEASURED } from '../engine/measured.ts';

export const NEW_WORDS_FILE = 'new-words.csv';

/** Each shard's clauses, as `putClauses` wrote them. */
export interface DealtClauses {
  folder: string;
  shards: number;
}

/** A task holds the distinct clauses of about eight shards, and more tasks than that buy little. */
const partitionsOf = (shards: number) => Math.max(Math.min(shards, 8), Math.ceil(shards / 8));

/** Writes a shard's distinct clauses, in UTF-16, so that equal ones of all shards meet in one task. */
export const putClauses = (work: Work, shard: number, shards: number, clauses: Strings) =>
  work.putSections(
    `parts/${shard}`,
    dealStrings(clauses, partitionsOf(shards)).map((ids) => gatherStrings(clauses, ids)),
  );

const sectionsOf = <T extends Strings>(work: Work, folder: string, count: number, index: number) =>
  readAhead(
    range(count),
    (part) => work.section<Strings>(`${folder}/parts/${part}`, index) as Promise<T>,
  );

const weigh: FanOut<DealtClauses, unknown, { folder: string; partitions: number }> = {
  name: 'weigh-words',
  tasks: ({ shards }) => partitionsOf(shards),

  async task({ folder, shards }, partition, work) {
    const clauses = new Interner();
    for await (const section of sectionsOf(work, folder, shards, partition))
      internAll(clauses, section);
    const { tallies, ...strings } = evidenceInClauses(clauses.strings);
    const sections = dealStrings(strings, partitionsOf(shards)).map((ids) => ({
      ...gatherStrings(strings, ids),
      tallies: new Int32Array(ids.length * TALLIES).map(
        (_, i) => tallies[ids[Math.floor(i / TALLIES)] * TALLIES + (i % TALLIES)],
      ),
    }));
    return work.putSections(`parts/${partition}`, sections);
  },

  merge: (_, parts, { folder }) => Promise.resolve({ folder, partitions: parts.length }),
  spent: ({ folder }) => [folder],
};

const decide: FanOut<{ folder: string; partitions: number }, Key<NewWord[]>, Key<NewWord[]>> = {
  name: 'choose-words',
  tasks: ({ partitions }) => partitions,

  async task({ folder, partitions }, partition, work) {
    const evidence = new Evidence();
    for await (const section of sectionsOf<EvidenceTable>(work, folder, partitions, partition))
      evidence.add(section);
    return work.putJson(`parts/${partition}`, newWordsOf(evidence.table));
  },

  merge: async (_, keys, work) =>
    work.putJson('words', (await mapConcurrently(keys, (key) => work.json(key))).flat()),
  spent: ({ folder }, ownFolder) => [folder, ownFolder],
};

export function* learnWords(clauses: DealtClauses, { from, to }: Milestone): Plan<Key<NewWord[]>> {
  const label = 'new words';
  const weighed = yield* perform(weigh, clauses, { label, from, to });
  return yield* perform(decide, weighed, { label, from: to, to });
}

export function estimateLearning(scale: Scale): FanOutSize[] {
  const partitions = partitionsOf(scale.shards);
  const nanoseconds = MEASURED.nanosecondsPerWord.learn;
  return [
    gather(scale, partitions, { nanoseconds, bytes: 3 }),
    gather({ ...scale, shards: partitions }, partitions, {
      nanoseconds: nanoseconds / 20,
      bytes: 1,
    }),
  ];
}

/** Lists the learned words that the corpus was then cut into, the commonest first. Returns how many. */
export const listNewWords = singleStep(
  'new-words',
  async ({ learned, layer }: { learned: Key<NewWord[]>; layer: Layer }, work) => {
    const [words, vocabulary] = [await work.json(learned), await work.table(layer.vocabulary)];
    const known = new Interner();
    internAll(known, vocabulary);
    const ids = internAll(known, stringsOf(words.map(({ word }) => word)));
    const rows = words
      .map((word, i) => ({ ...word, count: ids[i] < layer.words ? vocabulary.counts[ids[i]] : 0 }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count || byCodePoint(a.word, b.word))
      .map(({ word, count, uses, neighbours, odds }) => [
        word,
        count,
        uses,
        neighbours,
        odds / SCALE,
      ]);
    await work.putResult(
      NEW_WORDS_FILE,
      csvOf(['word', 'count', 'contexts', 'neighbours', 'log_odds'], rows),
    );
    return rows.length;
  },
);
