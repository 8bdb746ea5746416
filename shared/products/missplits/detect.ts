import { stringReader, stringsOf, type Strings } from '../../base/text/strings.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import { addContexts, Sum, SUMS, type Contexts } from './contexts.ts';
import { Explainer } from './explain.ts';
import { detectorLexicon } from './lexicon.ts';
import { judgeRows } from './pair-features.ts';
import type { Weights } from './perceptron.ts';
import { joinRuns } from './suspect-runs.ts';
import { countsAsMissplit, type Figures, type VerdictColumns } from './verdicts.ts';

/** What each group of shards showed. */
type Parts = AsyncIterable<Contexts> | Iterable<Contexts>;

export async function detect(table: PairTable, parts: Parts, weights: Weights): Promise<Figures> {
  const sums = new Float64Array(SUMS * table.size);
  for await (const part of parts) addContexts(sums, part);
  const documents = new Float64Array(table.size);
  for (let row = 0; row < table.size; row++) documents[row] = sums[SUMS * row + Sum.Documents];
  return { probabilities: judgeRows(table, sums, weights), documents };
}

/** Adds a reason and a repair for each mis-split row. */
export async function explainMissplits(
  table: PairTable,
  figures: Figures,
  layerWords: Strings,
  parts: Parts,
): Promise<VerdictColumns> {
  const flags = new Uint8Array(table.size);
  for (let row = 0; row < table.size; row++)
    flags[row] = Number(countsAsMissplit(figures.probabilities[row]));
  const runs = await joinRuns(parts, flags);
  const explainer = new Explainer(table, runs, stringReader(layerWords), detectorLexicon());
  const places = new Uint32Array(table.size);
  const texts: string[] = [];
  for (let row = 0, place = 0; (row = flags.indexOf(1, row)) >= 0; places[row++] = place++) {
    const { reason, repair } = explainer.explain(row);
    texts.push(reason, repair);
  }
  return { ...figures, places, ...stringsOf(texts) };
}
