import { lengthOf } from '../../chinese/characters.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import { Sum, SUMS } from './contexts.ts';
import { CERTAIN, SAFE } from './cut-judge.ts';
import { Features, predict, type Weights } from './perceptron.ts';

const oddsOf = (share: number) => Math.log((share + 0.002) / (1.002 - share)) / 3;

/** The evidence on one row: the risks of its three cuts, and how far they can be trusted. */
export function describeRow(features: Features, table: PairTable, sums: Float64Array, row: number) {
  const { pairs, vocabulary } = table;
  const at = SUMS * row;
  const count = pairs.count[row];
  const middle = sums[at + Sum.Middle] / CERTAIN;
  const either = sums[at + Sum.Either] / CERTAIN / count;
  features.restart();
  features.choose(lengthOf(vocabulary, pairs.left[row]) === 1 ? 1 : 2, 2);
  features.put(Number(lengthOf(vocabulary, pairs.right[row]) === 1));
  features.put(oddsOf(middle));
  features.put(oddsOf(either));
  features.put(oddsOf(middle + either - middle * either));
  features.put(either);
  features.put(sums[at + Sum.Likely] / count);
  features.put(sums[at + Sum.Edges] / count);
  features.put(1 / Math.sqrt(count));
  const expected =
    (vocabulary.counts[pairs.left[row]] * vocabulary.counts[pairs.right[row]]) / table.words;
  features.put(Math.log(count / expected) / 5);
}

/** Each row's probability of being mis-split, to the eight decimals that a table shows. */
export function judgeRows(table: PairTable, sums: Float64Array, weights: Weights): Float64Array {
  const features = new Features();
  const probabilities = new Float64Array(table.size);
  for (let row = 0; row < table.size; row++) {
    // A pair with no cut between Han words in or around it is beyond doubt.
    const risks =
      sums[SUMS * row + Sum.Middle] + sums[SUMS * row + Sum.Either] / table.pairs.count[row];
    if (risks <= 3 * SAFE) continue;
    describeRow(features, table, sums, row);
    probabilities[row] = Math.round(1e8 * predict(weights, features)) / 1e8;
  }
  return probabilities;
}
