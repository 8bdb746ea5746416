import { identity } from '../../shared/base/arrays/columns.ts';
import { isWord } from '../../shared/chinese/characters.ts';
import type { LayerShard } from '../../shared/corpus/layer.ts';
import { Scanner } from '../../shared/corpus/scanner.ts';
import { FIRST_TYPE, tallyTypes } from '../../shared/corpus/tokens.ts';
import { VocabularyBuilder } from '../../shared/corpus/vocabulary.ts';
import { countPairs } from '../../shared/counts/count-pairs.ts';
import { PairIndex } from '../../shared/counts/pair-index.ts';
import { PairTable } from '../../shared/counts/pair-table.ts';
import { sumPairs } from '../../shared/counts/sum-pairs.ts';
import {
  ContextReader,
  inLayerWords,
  type Contexts,
} from '../../shared/products/missplits/contexts.ts';
import { CutFeatures } from '../../shared/products/missplits/cut-features.ts';
import { CutJudge } from '../../shared/products/missplits/cut-judge.ts';
import { detectorLexicon } from '../../shared/products/missplits/lexicon.ts';
import { neighboursOf, type Neighbours } from '../../shared/products/missplits/neighbours.ts';
import type { Weights } from '../../shared/products/missplits/perceptron.ts';
import type { Sentences } from '../treebanks.ts';

export const STUDIED_COUNT = 3;

/** For each word of `cut`, whether it starts where no gold word does, and whether it so ends. */
function falseEdges(gold: Sentences, cut: Sentences) {
  const [starts, ends]: boolean[][] = [[], []];
  const known = new Map<string, boolean>();
  cut.forEach((tokens, i) => {
    const edges = new Uint8Array(gold[i].reduce((size, token) => size + token.length, 1));
    let at = 0;
    edges[0] = 1;
    for (const token of gold[i]) edges[(at += token.length)] = 1;
    at = 0;
    for (const token of tokens) {
      at += token.length;
      if (!known.has(token)) known.set(token, isWord(token));
      if (!known.get(token)) continue;
      starts.push(!edges[at - token.length]);
      ends.push(!edges[at]);
    }
    if (at !== edges.length - 1) throw new Error(`Sentence ${i} differs from its gold text.`);
  });
  return { starts, ends };
}

/** A segmented corpus in memory, as the detector's stage sees it, and what the gold cuts say of it. */
export class Study {
  readonly table: PairTable;
  readonly evidence: CutFeatures;
  /** Every distinct pair: how often it occurs, has a false middle cut, and has any false cut. */
  readonly pairs = new PairIndex();
  readonly counts: number[] = [];
  readonly falseMiddles: number[] = [];
  private readonly faults: number[] = [];
  private readonly rowPairs: number[];
  private readonly shard: LayerShard;
  private readonly neighbours: Neighbours;
  private readonly rows: ReturnType<typeof inLayerWords>;

  constructor(gold: Sentences, cut: Sentences) {
    const scanner = new Scanner();
    scanner.add(Buffer.from(cut.map((tokens) => tokens.join(' ')).join('\n')), true);
    const { tokens, strings } = scanner.finish();
    const { types, totals } = tallyTypes(tokens, strings);
    const builder = new VocabularyBuilder();
    const words = builder.add(types);
    const vocabulary = builder.finish();
    this.shard = { tokens: tokens.slice(), asLeft: types.asLeft, words };
    const counted = countPairs(this.shard, 1);
    const { size } = builder;
    this.neighbours = neighboursOf(sumPairs(counted, size, 1), size, totals.words);
    const frequent = sumPairs(counted, size, STUDIED_COUNT);
    const { table, used } = PairTable.of(frequent, vocabulary, totals.words);
    this.table = table;
    this.rows = inLayerWords(table.pairs, used);
    const { sides } = this.neighbours;
    this.evidence = new CutFeatures(vocabulary, sides, totals.words, detectorLexicon());
    this.label(falseEdges(gold, cut));
    this.rowPairs = Array.from(identity(table.size), (row) =>
      this.pairs.find(this.rows.left[row], this.rows.right[row]),
    );
  }

  private label({ starts, ends }: ReturnType<typeof falseEdges>): void {
    const { tokens, words } = this.shard;
    for (let at = 0, word = 0; at < tokens.length; at++) {
      if (tokens[at] < FIRST_TYPE) continue;
      if (tokens[at + 1] >= FIRST_TYPE) {
        const id = this.pairs.add(words[tokens[at]], words[tokens[at + 1]]);
        const faulty = starts[word] || ends[word] || ends[word + 1];
        this.counts[id] = (this.counts[id] ?? 0) + 1;
        this.falseMiddles[id] = (this.falseMiddles[id] ?? 0) + Number(ends[word]);
        this.faults[id] = (this.faults[id] ?? 0) + Number(faulty);
      }
      word++;
    }
  }

  isHan(pair: number): boolean {
    const { spellings } = this.evidence;
    const { firsts, seconds } = this.pairs;
    return spellings.lengthOf(firsts[pair]) > 0 && spellings.lengthOf(seconds[pair]) > 0;
  }

  hanRows(): number[] {
    return this.rowPairs.flatMap((pair, row) => (this.isHan(pair) ? [row] : []));
  }

  /** Whether most of a row's occurrences have a false start, middle or end. */
  isMissplit(row: number): boolean {
    return 2 * this.faults[this.rowPairs[row]] > this.counts[this.rowPairs[row]];
  }

  contexts(weights: Weights): Contexts {
    const judge = new CutJudge(this.evidence, weights);
    const reader = new ContextReader(judge, this.rows, this.neighbours);
    reader.read(this.shard);
    return reader.finish();
  }
}
