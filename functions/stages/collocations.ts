import { indexesWhere, range } from '../../shared/base/arrays/columns.ts';
import { fileOption } from '../../shared/base/job-option.ts';
import { stringCount, stringReader } from '../../shared/base/text/strings.ts';
import { counted, grouped } from '../../shared/base/text/wording.ts';
import { loadShard, type Layer } from '../../shared/corpus/layer.ts';
import type { PairTable } from '../../shared/counts/pair-table.ts';
import { sumPairs } from '../../shared/counts/sum-pairs.ts';
import { readWordList } from '../../shared/input/word-list.ts';
import {
  ContextReader,
  inLayerWords,
  joinContexts,
  type Contexts,
} from '../../shared/products/missplits/contexts.ts';
import { CutFeatures } from '../../shared/products/missplits/cut-features.ts';
import { CutJudge } from '../../shared/products/missplits/cut-judge.ts';
import { detect, explainMissplits } from '../../shared/products/missplits/detect.ts';
import { detectorLexicon } from '../../shared/products/missplits/lexicon.ts';
import { packagedModel } from '../../shared/products/missplits/model.ts';
import {
  addNeighbours,
  neighboursOf,
  type Neighbours,
} from '../../shared/products/missplits/neighbours.ts';
import {
  repairedWords,
  userDictionaryLines,
  type RepairedWord,
} from '../../shared/products/missplits/repairs.ts';
import { joinRuns } from '../../shared/products/missplits/suspect-runs.ts';
import { rowsJudged, verdictCsv } from '../../shared/products/missplits/tables.ts';
import {
  loadVerdicts,
  VERDICTS_FILE,
  type Figures,
  type VerdictColumns,
} from '../../shared/products/missplits/verdicts.ts';
import {
  packVectors,
  VECTORS_FILE,
  type StoredVectors,
} from '../../shared/products/vectors/dense-vectors.ts';
import { Networks } from '../../shared/products/vectors/network.ts';
import { readVectors } from '../../shared/products/vectors/read-vectors.ts';
import { INDEX } from '../../shared/run/run-folder.ts';
import type { Entry } from '../../shared/store/store.ts';
import type { Key, Work } from '../../shared/store/work.ts';
import { combiner, combining, FAN_IN, tablesAt } from '../engine/combine.ts';
import { adding, gather, overRows, pass, vocabularyBytes, type Scale } from '../engine/effort.ts';
import { perform, singleStep, type FanOut } from '../engine/fan-out.ts';
import { MEASURED } from '../engine/measured.ts';
import { defineStage, outputOf } from '../engine/stage.ts';
import { countStage, loadPartition, partitionsOf, type Counts } from './count.ts';
import { planStage } from './plan.ts';
import { loadPairTable, scoreStage, type StoredPairs } from './score.ts';

const neighbours: FanOut<Counts, Key<Neighbours>, Key<Neighbours>[]> = {
  name: 'neighbours',
  tasks: ({ partitions }) => partitions,

  async task(counts, partition, work) {
    const { words, totals } = counts.layer;
    const pairs = sumPairs(await loadPartition(work, counts, partition), words, 1);
    return work.putTable(`parts/${partition}`, neighboursOf(pairs, words, totals.words));
  },

  merge: (_, keys) => Promise.resolve(keys),
};

const combineNeighbours = combiner('neighbours-sum', addNeighbours);
const combineContexts = combiner('judge-sum', joinContexts);

interface JudgeInput {
  layer: Layer;
  table: StoredPairs;
  neighbours: Key<Neighbours>;
}

export interface Judged {
  verdicts: Key<VerdictColumns>;
  repairs: Key<RepairedWord[]>;
}

/** A task judges each distinct cut once, so it takes many shards. This bounds its memory. */
const WORDS_PER_TASK = 8_000_000;
const groupsOf = ({ shards, totals }: Pick<Layer, 'shards' | 'totals'>) =>
  Math.min(shards, Math.max(2, Math.ceil(totals.words / WORDS_PER_TASK)));

const judge: FanOut<JudgeInput, Key<Contexts>, Key<Contexts>[]> = {
  name: 'judge',
  tasks: ({ layer }) => groupsOf(layer),

  async task({ layer, table, neighbours }, group, work) {
    const [vocabulary, { sides, ...listed }, { pairs }, { used }] = await Promise.all([
      work.table(layer.vocabulary),
      work.table(neighbours),
      loadPairTable(work, table),
      work.table(table.layerWords),
    ]);
    const evidence = new CutFeatures(vocabulary, sides, layer.totals.words, detectorLexicon());
    const cutJudge = new CutJudge(evidence, packagedModel().cuts);
    const reader = new ContextReader(cutJudge, inLayerWords(pairs, used), listed);
    const [first, end] = [group, group + 1].map((i) =>
      Math.floor((i * layer.shards) / groupsOf(layer)),
    );
    for (let shard = first; shard < end; shard++) reader.read(await loadShard(work, layer, shard));
    return work.putTable(`parts/${group}`, reader.finish());
  },

  merge: (_, keys) => Promise.resolve(keys),
};

interface DecideInput extends Omit<JudgeInput, 'neighbours'> {
  keys: Key<Contexts>[];
}

interface Decided extends Pick<Judged, 'repairs'> {
  figures: Key<Figures>;
}

/** The probabilities and the repairs need nothing of each other, so each is a task. */
const decide: FanOut<DecideInput, Partial<Decided>, Decided> = {
  name: 'decide',
  tasks: () => 2,

  async task({ layer, table, keys }, index, work) {
    const parts = tablesAt(work, keys);
    if (index === 0) {
      const figures = await detect(await loadPairTable(work, table), parts, packagedModel().pairs);
      return { figures: await work.putTable('figures', figures) };
    }
    const runs = await joinRuns(parts, new Uint8Array(table.rows));
    const repairs = repairedWords(runs, await work.table(layer.vocabulary), layer.totals.words);
    return { repairs: await work.putJson('repairs', repairs) };
  },

  merge: (_, [figures, repairs]) => Promise.resolve({ ...figures, ...repairs } as Decided),
};

interface ListInput extends DecideInput, Decided {
  stopWords?: Entry;
}

interface Listed extends Pick<Judged, 'verdicts'> {
  sound: number;
  missplit: number;
}

/** One task lists the sound pairs, while the other explains the rest. */
const list: FanOut<ListInput, Partial<Listed>, Listed> = {
  name: 'list',
  tasks: () => 2,

  async task(input, index, work) {
    const table = await loadPairTable(work, input.table);
    const figures = await work.table(input.figures);
    const stopWords = input.stopWords ? await readWordList(work.store, input.stopWords) : [];
    const rows = rowsJudged(table, figures, index === 1, stopWords);
    if (index === 0) {
      await work.putResult('collocations.csv', verdictCsv(table, figures, rows));
      const lines = userDictionaryLines(await work.json(input.repairs));
      await work.putResult('user-dictionary.txt', [Buffer.from(lines.join(''))]);
      return { sound: rows.length };
    }
    const words = await work.table(input.layer.vocabulary);
    const verdicts = await explainMissplits(table, figures, words, tablesAt(work, input.keys));
    await work.putResult('missplits.csv', verdictCsv(table, figures, rows, verdicts));
    return {
      missplit: rows.length,
      verdicts: await work.putTable('verdicts', verdicts, VERDICTS_FILE),
    };
  },

  merge: (_, [sound, missplit]) => Promise.resolve({ ...sound, ...missplit } as Listed),
};

const keepVectors = singleStep(
  'vectors',
  async (input: { table: StoredPairs; file: Entry }, work) => {
    const { vocabulary } = await loadPairTable(work, input.table);
    const words = range(stringCount(vocabulary)).map(stringReader(vocabulary));
    const vectors = await readVectors(work.store, input.file, words);
    const { dimensions, values } = vectors;
    const covered = indexesWhere(words.length, (word) =>
      values.subarray(word * dimensions, (word + 1) * dimensions).some(Boolean),
    );
    return {
      key: await work.putTable('vectors', packVectors(vectors), VECTORS_FILE),
      finding: `The word vectors cover ${grouped(covered.length)} of the ${counted(words.length, 'word')} in those pairs.`,
    };
  },
);

export interface Collocations extends Judged {
  /** The vectors of the table's words, if the job has `--vectors`. */
  vectors?: Key<StoredVectors>;
}

export const loadNetworks = async (
  work: Work,
  table: PairTable,
  { verdicts, vectors }: Pick<Collocations, 'verdicts' | 'vectors'>,
): Promise<Networks> =>
  new Networks(
    table,
    await loadVerdicts(work, verdicts),
    vectors ? await work.table(vectors) : undefined,
  );

function estimate(scale: Scale) {
  const { words } = scale.totals;
  const [partitions, judges] = [partitionsOf(scale), groupsOf(scale)];
  const rates = MEASURED.nanosecondsPerWord;
  const sidesBytes = 48 * scale.types + 0.3 * (words / partitions);
  const judgeBytes = vocabularyBytes(scale) + sidesBytes + 20 * scale.rows;
  // What a judge finds is distinct pairs and runs, which are taken to follow Heaps' law too.
  const contextBytes = (parts: number) => ((2.4 * words) / judges) * Math.sqrt(judges / parts);
  const { levels, left } = combining(judges, FAN_IN, contextBytes);
  const reading = adding(left, contextBytes(left));
  return [
    gather(scale, partitions, { nanoseconds: rates.score, bytes: 1, fixedBytes: sidesBytes }),
    ...combining(partitions, 1, () => sidesBytes).levels,
    pass(scale, judges, { nanoseconds: rates.collocations, bytes: 5, fixedBytes: judgeBytes }),
    ...levels,
    { tasks: 2, task: reading },
    { tasks: 2, task: { ...reading, seconds: reading.seconds + overRows(scale).seconds } },
  ];
}

export const collocationsStage = defineStage({
  name: 'collocations',
  title: 'Find mis-splits',
  product: 'collocations',
  needs: [scoreStage],
  options: { vectors: fileOption('fastText word vectors (default: derived from the corpus)') },
  results: ['collocations.csv', 'missplits.csv', 'user-dictionary.txt', INDEX.folder],
  estimate,
  *plan(run) {
    const { counts } = outputOf(run, countStage);
    const { table } = outputOf(run, scoreStage);
    const { stopWords, vectors: file } = outputOf(run, planStage).files;
    const vectors = file && (yield* perform(keepVectors, { table, file }, { from: 0, to: 0 }));
    const { layer } = counts;
    const parts = yield* perform(neighbours, counts, { from: 0, to: 0.2 });
    const [found] = yield* combineNeighbours(parts, null, 1, { from: 0.2, to: 0.2 });
    const contexts = yield* perform(
      judge,
      { layer, table, neighbours: found },
      { from: 0.2, to: 0.7 },
    );
    const keys = yield* combineContexts(contexts, table.rows, FAN_IN, { from: 0.7, to: 0.7 });
    const decided = yield* perform(decide, { layer, table, keys }, { from: 0.7, to: 0.85 });
    const { sound, missplit, verdicts } = yield* perform(
      list,
      { ...decided, layer, table, keys, stopWords },
      { from: 0.85, to: 1 },
    );
    const hidden = table.rows - sound - missplit;
    const findings = [
      `${counted(sound, 'collocation')}, and ${counted(missplit, 'pair')} judged mis-split.` +
        (hidden > 0 ? ` Stop words hide ${grouped(hidden)} more.` : ''),
      ...(vectors ? [vectors.finding] : []),
    ];
    return { verdicts, repairs: decided.repairs, vectors: vectors?.key, findings };
  },
});
