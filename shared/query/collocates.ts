import { indexesWhere } from '../arrays/columns.ts';
import { InputError } from '../errors.ts';
import { combinedScores, type Weights } from '../grid/combination.ts';
import { wasSearched, type GridSummary } from '../grid/summary.ts';
import { MEASURES } from '../measures/pair-measures.ts';
import { ALL_MEASURES, scoreAdjacent, type AnyMeasureName } from '../measures/table-measures.ts';
import { readVerdicts } from '../missplit/verdicts.ts';
import type { RunFolder } from '../run-folder.ts';
import { byCodePoint } from '../text/sort-strings.ts';
import { findSorted, stringReader } from '../text/strings.ts';
import { countWindows, type Window } from './windows.ts';

export interface CollocateOptions {
  /** Where adjacent collocates stand. Default: `right`. */
  side?: 'left' | 'right';
  /** Count all words this near the node, within its clause, and not only the adjacent one. */
  window?: Window;
  /** A measure, `count`, the grid's chosen `combination`, or weights of one's own. Default: `mi`. */
  by?: AnyMeasureName | 'count' | 'combination' | Weights;
  /** Default: the run's. */
  minCount?: number;
  minDocuments?: number;
  stopWords?: Iterable<string>;
  /** Count only collocates with one of these tags. `N*` is any tag that starts with N. */
  tags?: string[];
}

export interface Collocate {
  word: string;
  count: number;
  /** Missing if the run made neither collocations nor a text index. */
  documents?: number;
  score: number;
  /** Set if the word and the node, side by side, are judged to be pieces of other words. */
  missplit?: { probability: number; reason: string; repair: string };
}

/** A node word's collocates, the best first, mis-splits included. */
export async function collocatesOf(
  run: RunFolder,
  node: string,
  options: CollocateOptions = {},
): Promise<Collocate[]> {
  const { side = 'right', tags, minCount = run.record.job.minCount, minDocuments = 0 } = options;
  const needsText = tags !== undefined || minCount < run.record.job.minCount;
  const window =
    options.window ??
    (needsText ? { left: Number(side === 'left'), right: Number(side === 'right') } : undefined);
  const found = window
    ? await inWindow(run, node, window, { ...options, minCount })
    : await adjacent(run, node, side, options.by);
  if (minDocuments > 1 && found.some(({ documents }) => documents === undefined)) {
    throw new InputError(
      `${run.location} has no document counts. Repeat the run with collocations among --only.`,
    );
  }
  const stopWords = new Set(options.stopWords);
  return found
    .filter(
      ({ word, count, documents = Infinity }) =>
        count >= minCount && documents >= minDocuments && !stopWords.has(word),
    )
    .sort((a, b) => b.score - a.score || byCodePoint(a.word, b.word));
}

async function chosenWeights(run: RunFolder): Promise<Weights> {
  if (!run.record.files.includes('grid/summary.json')) {
    throw new InputError(
      `${run.location} has no single grid search to take weights from. Run one, or give --weights.`,
    );
  }
  const summary = await run.json<GridSummary>('grid/summary.json');
  if (wasSearched(summary)) return summary.chosen_weights;
  throw new InputError(
    `The grid of ${run.location} chose no combination. ${summary.too_few} Give --weights, or run again with another --grid-preset or --grid-labels.`,
  );
}

async function adjacent(
  run: RunFolder,
  node: string,
  side: 'left' | 'right',
  by: CollocateOptions['by'] = 'mi',
): Promise<Collocate[]> {
  const [all, verdicts] = [await run.pairTable(), await readVerdicts(run)];
  const { vocabulary, pairs } = all;
  const [nodes, others] = side === 'right' ? [pairs.left, pairs.right] : [pairs.right, pairs.left];
  const id = findSorted(vocabulary, node);
  const rows = indexesWhere(all.size, (row) => nodes[row] === id);
  const countsOf = (word: number) => ({
    count: vocabulary.counts[word],
    asLeft: vocabulary.asLeft[word],
    asRight: vocabulary.asRight[word],
  });

  let scores: ArrayLike<number>;
  if (by === 'combination' || typeof by === 'object') {
    scores = combinedScores(
      all.select(rows),
      all,
      by === 'combination' ? await chosenWeights(run) : by,
    );
  } else {
    scores = Array.from(rows, (row) => {
      const words = [pairs.left[row], pairs.right[row]].map(countsOf);
      return by === 'count'
        ? pairs.count[row]
        : scoreAdjacent(by, pairs.count[row], words, run.record.totals, side === 'right');
    });
  }
  const textOf = stringReader(vocabulary);
  return Array.from(rows, (row, i) => ({
    word: textOf(others[row]),
    count: pairs.count[row],
    documents: verdicts?.documents[row],
    score: scores[i],
    ...(verdicts?.isMissplit(row) && {
      missplit: {
        probability: verdicts.probabilities[row],
        reason: verdicts.reason(row),
        repair: verdicts.repair(row),
      },
    }),
  }));
}

async function inWindow(
  run: RunFolder,
  node: string,
  window: Window,
  options: CollocateOptions & { minCount: number },
): Promise<Collocate[]> {
  const { by = 'mi', minCount, tags } = options;
  if (by === 'combination' || typeof by === 'object') {
    throw new InputError(
      'A combination ranks among the run’s own pairs. Leave out --window, --tags and any lower --min-count.',
    );
  }
  const { inWindows, corpusWords, collocates } = await countWindows(run.textParts(), node, window, {
    minCount,
    tags,
  });
  const sides = (['left', 'right'] as const).filter((side) => window[side] > 0);
  const judged = (await Promise.all(sides.map((side) => adjacent(run, node, side)))).flat();
  const missplits = new Map(
    judged.filter(({ missplit }) => missplit).map((pair) => [pair.word, pair]),
  );

  return collocates.map(({ word, count, documents, wordCount }) => {
    // To the left of the node, the collocate is the first word of the directional measures.
    const [first, second] =
      by in MEASURES && window.right === 0 ? [wordCount, inWindows] : [inWindows, wordCount];
    const score = by === 'count' ? count : ALL_MEASURES[by](count, first, second, corpusWords);
    const beside = missplits.get(word);
    return {
      word,
      count,
      documents,
      score,
      ...(beside && 2 * beside.count > count && { missplit: beside.missplit }),
    };
  });
}
