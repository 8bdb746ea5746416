import type { PairTable } from '../../counts/pair-table.ts';
import { addSums, Sum, SUMS, type Parts } from './contexts.ts';
import { hiddenLayer, packagedModel, packagedTraits, probabilityOf } from './model.ts';
import { rowDescriber } from './pair-features.ts';
import type { Figures } from './verdicts.ts';

/** Each row's documents, and its probability of being mis-split, to the decimals that a table shows. */
export async function detect(table: PairTable, parts: Parts): Promise<Figures> {
  const sums = new Float64Array(SUMS * table.size);
  for await (const part of parts) addSums(sums, part);
  const [model, describe] = [packagedModel(), rowDescriber(table, sums, packagedTraits())];
  const probabilities = new Float64Array(table.size).map((_, row) => {
    const features = describe(row);
    return features
      ? Math.round(1e8 * probabilityOf(model, hiddenLayer(model, features))) / 1e8
      : 0;
  });
  return {
    probabilities,
    documents: probabilities.map((_, row) => sums[SUMS * row + Sum.Documents]),
  };
}
