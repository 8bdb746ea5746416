import { readAhead } from '../../shared/base/concurrently.ts';
import { loadShard, loadTypes, type Layer } from '../../shared/corpus/layer.ts';
import type { Candidate } from '../../shared/products/glossary/rank.ts';
import { TermFinder } from '../../shared/products/glossary/term-finder.ts';
import { addUses, findUses, type Use } from '../../shared/products/glossary/uses.ts';
import type { Key, Work } from '../../shared/store/work.ts';
import type { FanOut } from '../engine/fan-out.ts';
import { loadTextPart, type TextIndex } from './sort-documents.ts';

type Candidates = Key<Candidate[]>;

/** Adds up the tasks' lists, term by term and in the tasks' order. */
async function addLists<T>(work: Work, keys: Key<T[]>[], add: (a: T, b: T) => T) {
  let total: T[] | undefined;
  for await (const list of readAhead(keys, (key) => work.json(key), 4))
    total = total?.map((value, term) => add(value, list[term])) ?? list;
  return work.putJson('total', total ?? []);
}

/** Counts the candidates in the whole corpus, and picks their examples. */
export const locate: FanOut<
  { candidates: Candidates; text: TextIndex; keepNames: boolean },
  Key<Use[]>,
  Key<Use[]>
> = {
  name: 'uses',
  tasks: ({ text }) => text.parts,
  async task({ candidates, text, keepNames }, part, work) {
    const terms = (await work.json(candidates)).map(({ term, documents, part: own = part }) => ({
      term,
      documents,
      isOnlyCounted: own !== part,
    }));
    const uses = findUses(await loadTextPart(work, text, part), terms, keepNames);
    return work.putJson(`parts/${part}`, uses);
  },
  merge: (_, keys, work) => addLists(work, keys, addUses),
  spent: (_, ownFolder) => [ownFolder],
};

export const countInReference: FanOut<
  { candidates: Candidates; reference: Layer },
  Key<number[]>,
  Key<number[]>
> = {
  name: 'reference',
  tasks: ({ reference }) => reference.shards,
  async task({ candidates, reference }, shard, work) {
    const terms = (await work.json(candidates)).map(({ term }) => term);
    const types = await loadTypes(work, reference.folder, shard);
    const { tokens } = await loadShard(work, reference, shard);
    const counts = terms.map(() => 0);
    new TermFinder(terms).forEach(tokens, types, (term) => counts[term]++);
    return work.putJson(`parts/${shard}`, counts);
  },
  merge: (_, keys, work) => addLists(work, keys, (a, b) => a + b),
  spent: (_, ownFolder) => [ownFolder],
};
