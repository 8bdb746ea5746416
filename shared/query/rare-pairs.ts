// A run judges the pairs at its `--min-count`. This judges rarer ones from the text index, and gives
// the verdicts that a run with a lower minimum would. Load it with a dynamic import.

import { concatTables } from '../base/arrays/columns.ts';
import { stringReader } from '../base/text/strings.ts';
import type { LayerShard } from '../corpus/layer.ts';
import { wordsOf } from '../corpus/text-index/arrange.ts';
import type { TextPart } from '../corpus/text-index/text-part.ts';
import { DOCUMENT_END, FIRST_TYPE, tallyTypes } from '../corpus/tokens.ts';
import { VocabularyBuilder, type Vocabulary } from '../corpus/vocabulary.ts';
import { countPairs, type PartialCounts } from '../counts/count-pairs.ts';
import { PairTable } from '../counts/pair-table.ts';
import { sumPairs, type Pairs } from '../counts/sum-pairs.ts';
import { ContextReader, inLayerWords } from '../products/missplits/contexts.ts';
import { CutFeatures } from '../products/missplits/cut-features.ts';
import { CutJudge } from '../products/missplits/cut-judge.ts';
import { detect, explainMissplits } from '../products/missplits/detect.ts';
import { detectorLexicon } from '../products/missplits/lexicon.ts';
import { packagedModel } from '../products/missplits/model.ts';
import { neighboursOf } from '../products/missplits/neighbours.ts';
import { Verdicts } from '../products/missplits/verdicts.ts';

export class RarePairJudge {
  private readonly numbers = new Map<string, number>();

  private constructor(
    private readonly vocabulary: Vocabulary,
    private readonly corpusWords: number,
    /** For each part of the text, the vocabulary's number for each of its types. */
    private readonly wordsOfParts: Uint32Array[],
    private readonly judge: CutJudge,
    private readonly listed: Pairs,
  ) {
    const textOf = stringReader(vocabulary);
    for (let word = 0; word < vocabulary.counts.length; word++)
      this.numbers.set(textOf(word), word);
  }

  /** Counts every pair, since the detector's evidence is each word's neighbours in the whole corpus. */
  static async of(parts: AsyncIterable<TextPart>, corpusWords: number): Promise<RarePairJudge> {
    const builder = new VocabularyBuilder();
    const wordsOfParts: Uint32Array[] = [];
    const counts: PartialCounts[] = [];
    for await (const { columns, strings } of parts) {
      const tokens = wordsOf(columns);
      const { types } = tallyTypes(tokens, strings);
      const words = builder.add(types);
      wordsOfParts.push(words);
      counts.push(concatTables(countPairs({ tokens, asLeft: types.asLeft, words }, 1)));
    }
    const vocabulary = builder.finish();
    const pairs = sumPairs(counts, builder.size, 1);
    const { sides, ...listed } = neighboursOf(pairs, builder.size, corpusWords);
    const evidence = new CutFeatures(vocabulary, sides, corpusWords, detectorLexicon());
    const judge = new CutJudge(evidence, packagedModel().cuts);
    return new RarePairJudge(vocabulary, corpusWords, wordsOfParts, judge, listed);
  }

  /** A table of these distinct pairs of the corpus, and its verdicts. */
  async verdictsOn(wanted: [string, string][], parts: AsyncIterable<TextPart>) {
    const { vocabulary } = this;
    const [left, right] = [0, 1].map((side) =>
      Uint32Array.from(wanted, (pair) => this.numbers.get(pair[side]) as number),
    );
    const pairs = { left, right, count: new Float64Array(wanted.length) };
    const shards: LayerShard[] = [];
    for await (const { columns, strings } of parts) {
      const words = this.wordsOfParts[shards.length];
      const tokens = clausesWith(pairs, wordsOf(columns), words, vocabulary.counts.length);
      shards.push({ tokens, words, asLeft: tallyTypes(tokens, strings).types.asLeft });
    }

    const { table, used } = PairTable.of(pairs, vocabulary, this.corpusWords);
    const reader = new ContextReader(this.judge, inLayerWords(table.pairs, used), this.listed);
    for (const shard of shards) reader.read(shard);
    const contexts = [reader.finish()];
    const figures = await detect(table, contexts, packagedModel().pairs);
    const columns = await explainMissplits(table, figures, vocabulary, contexts);
    return { table, verdicts: new Verdicts(columns) };
  }
}

/** The clauses that hold any of the pairs, each ending as a document does. It adds to the pairs' counts. */
function clausesWith(
  { left, right, count }: Pairs,
  tokens: Uint32Array,
  words: Uint32Array,
  vocabularySize: number,
): Uint32Array {
  const rows = new Map(Array.from(left, (word, row) => [word * vocabularySize + right[row], row]));
  const [isLeft, isRight] = [left, right].map((side) => {
    const marks = new Uint8Array(vocabularySize);
    for (const word of side) marks[word] = 1;
    return marks;
  });
  const kept: number[] = [DOCUMENT_END];
  for (let at = 0, start = 0, holds = false; at < tokens.length; at++) {
    if (tokens[at] < FIRST_TYPE) {
      if (holds) {
        while (start < at) kept.push(tokens[start++]);
        kept.push(DOCUMENT_END);
      }
      start = at + 1;
      holds = false;
    } else if (at > start && isRight[words[tokens[at]]] && isLeft[words[tokens[at - 1]]]) {
      const row = rows.get(words[tokens[at - 1]] * vocabularySize + words[tokens[at]]);
      if (row === undefined) continue;
      count[row]++;
      holds = true;
    }
  }
  return Uint32Array.from(kept);
}
