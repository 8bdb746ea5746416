import { mapConcurrently } from '../../shared/base/concurrently.ts';
import {
  listOfSkipped,
  NAMES_IN_NOTE,
  nameSkipped,
  skippedNote,
  type Skipped,
} from '../../shared/input/skipped.ts';
import type { Key, Work } from '../../shared/store/work.ts';
import { singleStep } from '../engine/fan-out.ts';

/** Lists stay in the cache, since an archive may hold a million strays and the journal must be small. */
export type SkippedLists = Key<Skipped[]>[];

export const putSkipped = async (
  work: Work,
  name: string,
  skipped: Skipped[],
): Promise<SkippedLists> => (skipped.length > 0 ? [await work.putJson(name, skipped)] : []);

export const loadSkipped = async (work: Work, lists: SkippedLists): Promise<Skipped[]> =>
  (await mapConcurrently(lists, (list) => work.json(list))).flat();

/** Names the first few in a note, and all in a result at `path` if there are more. */
export const reportSkipped = singleStep(
  'skipped',
  async (
    { lists, inputs, path }: { lists: SkippedLists; inputs: string[]; path: string },
    work,
  ) => {
    const all = nameSkipped(await loadSkipped(work, lists), inputs);
    const names = all.slice(0, NAMES_IN_NOTE).map(([name]) => name);
    if (all.length > names.length) await work.putResult(path, [listOfSkipped(all)]);
    return { names, notes: [skippedNote(all.length, names, path)] };
  },
);
