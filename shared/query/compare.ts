import { readGlossary } from '../glossary/entries.ts';
import { TermFinder } from '../glossary/term-finder.ts';
import { TABLE_MEASURES } from '../measures/table-measures.ts';
import { readVerdicts } from '../missplit/verdicts.ts';
import type { RunFolder } from '../run-folder.ts';
import { byCodePoint } from '../text/sort-strings.ts';
import { stringReader } from '../text/strings.ts';
import { collocatesOf, type CollocateOptions } from './collocates.ts';

/** Something that is commoner in one of two corpora. */
export interface Difference {
  item: string;
  /** In the first corpus and the second. Null if it is below that run's `minCount`, and so unknown. */
  counts: (number | null)[];
  /** Both are positive where the first corpus has more. An unknown count is taken at its greatest. */
  log_ratio: number;
  g2: number;
}

/** Only so many of each glossary's terms are compared: it keeps the answer quick, and the tail is noisy. */
const TERMS_COMPARED = 1500;

type Runs = [RunFolder, RunFolder];

function differences(
  items: Iterable<[string, (number | null)[]]>,
  sizes: number[],
  ceilings = [0, 0],
): Difference[] {
  const found = Array.from(items, ([item, counts]) => {
    const [a, b] = counts.map((count, i) => count ?? ceilings[i]);
    const g2 = TABLE_MEASURES.g2(a, sizes[0], a + b, sizes[0] + sizes[1]);
    return {
      item,
      counts,
      log_ratio: Math.log2((a || 0.5) / sizes[0] / ((b || 0.5) / sizes[1])),
      g2,
    };
  });
  // A guessed count must not be what makes the difference.
  return found
    .filter(({ counts, g2 }) => g2 !== 0 && counts[g2 > 0 ? 0 : 1] !== null)
    .sort((a, b) => b.g2 - a.g2 || byCodePoint(a.item, b.item));
}

const wordsIn = (runs: Runs) => runs.map(({ record }) => record.totals.words);

/** The terms of either glossary, counted in both texts. Those typical of the first corpus come first. */
export async function compareTerms(runs: Runs): Promise<Difference[]> {
  const glossaries = await Promise.all(runs.map(readGlossary));
  const terms = [
    ...new Set(
      glossaries.flatMap((entries) => entries.slice(0, TERMS_COMPARED).map(({ term }) => term)),
    ),
  ];
  const counts = glossaries.map(
    (entries) => new Map(entries.map(({ term, count }) => [term, count])),
  );
  for (const [i, run] of runs.entries()) {
    const uncounted = terms.filter((term) => !counts[i].has(term));
    const finder = new TermFinder(uncounted);
    const found = new Float64Array(uncounted.length);
    for await (const { tokens, strings } of run.textParts())
      finder.forEach(tokens, strings, (term) => found[term]++);
    uncounted.forEach((term, at) => counts[i].set(term, found[at]));
  }
  return differences(
    terms.map((term) => [term, counts.map((ofRun) => ofRun.get(term) ?? 0)]),
    wordsIn(runs),
  );
}

/** All pairs that the detector passed. */
export async function comparePairs(runs: Runs): Promise<Difference[]> {
  const counts = new Map<string, (number | null)[]>();
  const hidden: string[] = [];
  for (const [i, run] of runs.entries()) {
    const [table, verdicts] = [await run.pairTable(), await readVerdicts(run)];
    const { left, right, count } = table.pairs;
    const textOf = stringReader(table.vocabulary);
    const words = Array.from(table.vocabulary.counts, (_, word) => textOf(word));
    for (const row of table.rowsWithout(await run.stopWords())) {
      const item = `${words[left[row]]} ${words[right[row]]}`;
      const both = counts.get(item) ?? [null, null];
      both[i] = count[row];
      counts.set(item, both);
      if (verdicts?.isMissplit(row)) hidden.push(item);
    }
  }
  for (const item of hidden) counts.delete(item);
  return differences(
    counts,
    wordsIn(runs),
    runs.map(({ record }) => record.job.minCount - 1),
  );
}

/** One word's collocates, as shares of all its collocates in each corpus. */
export async function compareCollocates(
  runs: Runs,
  node: string,
  options: Pick<CollocateOptions, 'side' | 'window'>,
): Promise<Difference[]> {
  const lists = await Promise.all(
    runs.map((run) => collocatesOf(run, node, { ...options, minCount: 1, by: 'count' })),
  );
  const counts = new Map<string, number[]>();
  lists.forEach((list, i) => {
    for (const { word, count } of list)
      counts.set(word, (counts.get(word) ?? [0, 0]).with(i, count));
  });
  for (const { word, missplit } of lists.flat()) if (missplit) counts.delete(word);
  const sizes = lists.map((list) => list.reduce((total, { count }) => total + count, 0));
  return sizes.includes(0) ? [] : differences(counts, sizes);
}
