import { gather, gatherTable, indexesWhere } from '../../base/arrays/columns.ts';
import { csvTable } from '../../base/text/csv.ts';
import { findSorted, stringCount } from '../../base/text/strings.ts';
import { PAIR_COLUMNS, type PairTable } from '../../counts/pair-table.ts';
import { countsAsMissplit, type Figures, type VerdictColumns } from './verdicts.ts';

/** The rows with this verdict and no stop word, the best by logDice first. */
export function rowsJudged(
  table: PairTable,
  { probabilities }: Figures,
  missplit: boolean,
  stopWords: Iterable<string>,
): Uint32Array {
  const { left, right } = table.pairs;
  const stopped = new Uint8Array(stringCount(table.vocabulary));
  for (const word of stopWords) {
    const number = findSorted(table.vocabulary, word);
    if (number >= 0) stopped[number] = 1;
  }
  const rows = indexesWhere(
    table.size,
    (row) =>
      countsAsMissplit(probabilities[row]) === missplit &&
      !stopped[left[row]] &&
      !stopped[right[row]],
  );
  return gather(rows, table.select(rows).rankBy('log_dice'));
}

/** `collocations.csv`, or with `explained`, `missplits.csv`. */
export function verdictCsv(
  table: PairTable,
  { documents, probabilities }: Figures,
  rows: Uint32Array,
  explained?: VerdictColumns,
): Iterable<Uint8Array> {
  const ranked = table.select(rows);
  const own = gatherTable({ documents, probabilities }, rows);
  const names = [...PAIR_COLUMNS, 'documents', 'missplit'];
  const numbers = new Float64Array(2);
  return csvTable(explained ? [...names, 'reason', 'repair'] : names, rows.length, (cells, i) => {
    ranked.writeCells(cells, i);
    numbers[0] = own.documents[i];
    numbers[1] = own.probabilities[i];
    cells.numbers(numbers);
    if (!explained) return;
    cells.string(explained, 2 * explained.places[rows[i]]);
    cells.string(explained, 2 * explained.places[rows[i]] + 1);
  });
}
