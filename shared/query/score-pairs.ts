import { concatTables } from '../base/arrays/columns.ts';
import { stringReader } from '../base/text/strings.ts';
import { Scanner } from '../corpus/scanner.ts';
import { tallyTypes } from '../corpus/tokens.ts';
import { VocabularyBuilder } from '../corpus/vocabulary.ts';
import { countPairs } from '../counts/count-pairs.ts';
import { MEASURE_NAMES, type MeasureName } from '../counts/measures/pair-measures.ts';
import { PairTable } from '../counts/pair-table.ts';
import { sumPairs } from '../counts/sum-pairs.ts';
import { checkOptions, isList, isText, wrongValue, type Options } from './options.ts';

/** A row of `pairs.csv`. */
export interface ScoredPair extends Record<MeasureName, number> {
  left: string;
  right: string;
  count: number;
  left_count: number;
  right_count: number;
}

/** A table's pairs as objects, in the order of `pairs.csv`. */
export function scoredPairsOf(all: PairTable): ScoredPair[] {
  const table = all.select(all.rankBy('log_dice'));
  const { pairs, vocabulary } = table;
  const textOf = stringReader(vocabulary);
  const words = Array.from(vocabulary.counts, (_, word) => textOf(word));
  const [mi, mi3, mi_log_f, t, dice, log_dice, delta_p_1_2, delta_p_2_1] = MEASURE_NAMES.map(
    (name) => table.scores(name),
  );
  return Array.from(pairs.left, (left, row) => ({
    left: words[left],
    right: words[pairs.right[row]],
    count: pairs.count[row],
    left_count: vocabulary.counts[left],
    right_count: vocabulary.counts[pairs.right[row]],
    mi: mi[row],
    mi3: mi3[row],
    mi_log_f: mi_log_f[row],
    t: t[row],
    dice: dice[row],
    log_dice: log_dice[row],
    delta_p_1_2: delta_p_1_2[row],
    delta_p_2_1: delta_p_2_1[row],
  }));
}

const BATCH = 1 << 16;
const FROM_TEXT = 'such as segment() makes from text';

/**
 * Counts and scores the adjacent words of sentences that are held in memory, as a run would.
 * A token with no letter or number ends a clause. White space inside a token splits it.
 */
export function scorePairs(
  sentences: Iterable<readonly string[]>,
  options?: Options<'scorePairs'>,
): ScoredPair[] {
  const { minCount } = checkOptions('scorePairs', options);
  if (!isList(sentences))
    throw wrongValue('The sentences', `lists of words, ${FROM_TEXT}`, sentences);
  // All the text is taken first, since the caller's iterator may itself use the scanner's memory.
  const batches: Buffer[] = [];
  let lines = '';
  for (const sentence of sentences) {
    if (!Array.isArray(sentence) || !sentence.every(isText))
      throw wrongValue('Each sentence', `a list of words, ${FROM_TEXT}`, sentence);
    lines += `${sentence.join(' ')}\n`;
    if (lines.length < BATCH) continue;
    batches.push(Buffer.from(lines));
    lines = '';
  }
  const scanner = new Scanner();
  for (const batch of [...batches, Buffer.from(lines)]) scanner.add(batch, true);
  const { tokens, strings } = scanner.finish();
  const { types, totals } = tallyTypes(tokens, strings);
  const vocabulary = new VocabularyBuilder();
  const words = vocabulary.add(types);
  const pairs = sumPairs(
    countPairs({ tokens, asLeft: types.asLeft, words }, 1),
    vocabulary.size,
    minCount,
  );
  return scoredPairsOf(
    PairTable.of(concatTables([pairs]), vocabulary.finish(), totals.words).table,
  );
}
