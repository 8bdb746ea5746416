import { InputError } from '../../base/errors.ts';
import { spelt } from '../../chinese/characters.ts';
import type { Store } from '../../store/store.ts';
import { readGlossary } from '../glossary/entries.ts';
import type { Results } from '../results.ts';
import { conditionsOf, type Condition, type Ranked } from './conditions.ts';
import { lrap, shareOf, type Share } from './metrics.ts';
import { columnOf, readSpreadsheet } from './spreadsheet.ts';

export interface ListScore {
  condition: string;
  /** How many distinct terms were looked at: the top, or all of a shorter ranking. */
  ranked: number;
  hits: number;
  precision?: Share;
  recall: number;
  lrap?: number;
}

/** Scores the top of a ranking against a list of known terms. */
export async function scoreAgainst(
  condition: Condition,
  terms: Set<string>,
  top: number,
): Promise<ListScore> {
  const best = new Map<string, number>();
  for (const { term, score } of await condition.ranking())
    if (best.size < top && !best.has(term)) best.set(term, score);
  const marked = [...best].map(([term, score]) => ({ score, relevant: terms.has(term) }));
  const hits = marked.filter(({ relevant }) => relevant).length;
  return {
    condition: condition.name,
    ranked: best.size,
    hits,
    precision: shareOf(hits, best.size),
    recall: hits / terms.size,
    lrap: lrap(marked),
  };
}

/** A run's conditions, and its glossary without the single words, which merging cannot find. */
export function rankingsOf(run: Results): Condition[] {
  const conditions = conditionsOf(run);
  if (!conditions.some(({ name }) => name === 'glossary')) return conditions;
  const ranking = async () => (await readGlossary(run)).filter(({ words }) => words.length > 1);
  return [...conditions, { name: 'glossary-multi-word', ranking }];
}

/** Any tool's ranking, the best first: a term a line, or a table. */
export const rankingInFile = (store: Store, location: string, fold = false): Condition => ({
  name: location,
  async ranking(): Promise<Ranked[]> {
    const [rows] = await readSpreadsheet(store, location);
    const headings = rows.at(0) ?? [];
    const named = [[['term', 'unit', 'candidate']], [['left'], ['right']], [['prefix'], ['suffix']]]
      .map((columns) => columns.map((names) => columnOf(headings, ...names)))
      .find((columns) => !columns.includes(-1));
    const terms = rows
      .slice(named ? 1 : 0)
      .map((cells) => (named ?? [0]).map((column) => cells[column] ?? '').join(''))
      .map((term) => term.replace(/(?<=\p{sc=Han})[\s_]+|[\s_]+(?=\p{sc=Han})/gu, ''))
      .filter((term) => term !== '');
    if (terms.length === 0)
      throw new InputError(
        `${location}: the ranking is empty. Write one term a line, the best first.`,
      );
    return terms.map((term, i) => ({ term: spelt(term, { fold }), score: -i }));
  },
});
