import { InputError } from '../../base/errors.ts';
import { findSorted, stringReader } from '../../base/text/strings.ts';
import { MEASURE_NAMES } from '../../counts/measures/pair-measures.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import { readVerdicts, type Verdicts } from '../missplits/verdicts.ts';
import type { Results } from '../results.ts';
import { CorpusVectors, type CollocateSide } from './corpus-vectors.ts';
import {
  denseSimilarity,
  readRunVectors,
  type Similarity,
  type StoredVectors,
} from './dense-vectors.ts';

export interface NetworkNode {
  word: string;
  kind: 'node' | 'sound' | 'missplit';
  /** Of a mis-split: what its pair should have been. */
  repair?: string;
}

/** Joins two nodes, by their places in the list. */
export interface NetworkEdge {
  source: number;
  target: number;
  cosine: number;
}

/** The node word comes first. There is an edge wherever a cosine is positive. */
export interface Network {
  nodes: NetworkNode[];
  edges: NetworkEdge[];
}

/** Paper 1 takes the collocates that are in the top 20 by at least 3 measures, Dice aside. */
const [TOP, LEAST_MEASURES] = [20, 3];

/** Makes the similarity networks of a run: from its `--vectors`, or else from the corpus. */
export class Networks {
  private readonly corpus: CorpusVectors;
  private readonly dense?: Similarity;

  constructor(
    private readonly table: PairTable,
    private readonly verdicts: Verdicts,
    vectors?: StoredVectors,
  ) {
    this.corpus = new CorpusVectors(table);
    this.dense = vectors && denseSimilarity(vectors);
  }

  /** Undefined if the word has no collocate on that side. */
  of(word: string, side: CollocateSide = 'right'): Network | undefined {
    const { table, verdicts, corpus } = this;
    const node = findSorted(table.vocabulary, word);
    const rows = this.strongest(corpus.rowsOf(node, side));
    if (rows.length === 0) return undefined;

    const others = rows.filter((row) => table.pairs[side][row] !== node);
    const words = [node, ...others.map((row) => table.pairs[side][row])];
    const textOf = stringReader(table.vocabulary);
    const collocates = others.map((row, i): NetworkNode => {
      const word = textOf(words[i + 1]);
      return verdicts.isMissplit(row)
        ? { word, kind: 'missplit', repair: verdicts.repair(row) }
        : { word, kind: 'sound' };
    });
    const similarity = this.dense ?? corpus.similarityBeside(node, side);
    return { nodes: [{ word, kind: 'node' }, ...collocates], edges: edgesOf(words, similarity) };
  }

  private strongest(rows: Uint32Array): number[] {
    const candidates = this.table.select(rows);
    const votes = new Uint8Array(rows.length);
    for (const measure of MEASURE_NAMES.filter((name) => name !== 'dice'))
      for (const i of candidates.rankBy(measure).subarray(0, TOP)) votes[i]++;
    return [...rows.filter((_, i) => votes[i] >= LEAST_MEASURES)];
  }
}

function edgesOf(words: number[], similarity: Similarity): NetworkEdge[] {
  const edges: NetworkEdge[] = [];
  for (let source = 0; source < words.length; source++) {
    for (let target = source + 1; target < words.length; target++) {
      const cosine = Math.round(1e4 * (similarity(words[source], words[target]) ?? 0)) / 1e4;
      if (cosine > 0) edges.push({ source, target, cosine });
    }
  }
  return edges;
}

export async function readNetworks(run: Results): Promise<Networks> {
  const verdicts = await readVerdicts(run);
  if (verdicts) return new Networks(await run.pairTable(), verdicts, await readRunVectors(run));
  throw new InputError(
    `${run.location} has no verdicts on its pairs. Repeat the run with collocations among --only.`,
  );
}
