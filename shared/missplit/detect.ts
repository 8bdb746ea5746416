import { indexesWhere } from '../arrays/columns.ts';
import type { Vocabulary } from '../corpus/vocabulary.ts';
import type { PairTable } from '../counts/pair-table.ts';
import { stringReader, StringsBuilder } from '../text/strings.ts';
import { addContexts, Sum, SUMS, type Contexts } from './contexts.ts';
import { Explainer } from './explain.ts';
import { detectorLexicon } from './lexicon.ts';
import { judgeRows } from './pair-features.ts';
import type { Weights } from './perceptron.ts';
import { repairedWords, type RepairedWord } from './repairs.ts';
import { SuspectRuns } from './suspect-runs.ts';
import { THRESHOLD, Verdicts } from './verdicts.ts';

/** Gives the verdicts from what each group of shards showed. `parts` is gone through twice. */
export async function detect(
  table: PairTable,
  layerWords: Vocabulary,
  parts: () => AsyncIterable<Contexts> | Iterable<Contexts>,
  weights: Weights,
): Promise<{ verdicts: Verdicts; repairs: RepairedWord[] }> {
  const sums = new Float64Array(SUMS * table.size);
  for await (const part of parts()) addContexts(sums, part);
  const probabilities = judgeRows(table, sums, weights);

  const documents = new Float64Array(table.size);
  const flags = new Uint8Array(table.size);
  const flagged = indexesWhere(table.size, (row) => {
    documents[row] = sums[SUMS * row + Sum.Documents];
    return (flags[row] = Number(probabilities[row] >= THRESHOLD));
  });
  const suspects = new SuspectRuns();
  for await (const part of parts()) suspects.absorb(part, flags);

  const [runs, textOf, lexicon] = [suspects.finish(), stringReader(layerWords), detectorLexicon()];
  const explainer = new Explainer(table, runs, textOf, lexicon);
  const places = new Uint32Array(table.size);
  const texts = new StringsBuilder();
  flagged.forEach((row, place) => {
    places[row] = place;
    const { reason, repair } = explainer.explain(row);
    for (const bytes of [Buffer.from(reason), Buffer.from(repair)]) {
      texts.append(bytes, 0, bytes.length);
      texts.close();
    }
  });
  return {
    verdicts: new Verdicts({ probabilities, documents, places, ...texts.finish() }),
    repairs: repairedWords(runs, layerWords, lexicon, table.words),
  };
}
