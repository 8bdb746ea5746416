import { readAhead } from '../../shared/base/concurrently.ts';
import type { Table } from '../../shared/store/table.ts';
import type { Key, Work } from '../../shared/store/work.ts';
import { adding, type FanOutSize } from './effort.ts';
import { perform, type FanOut, type Milestone, type Plan } from './fan-out.ts';

/** The most large parts that one step adds up. */
export const FAN_IN = 32;
const groupsOf = (parts: number) => Math.ceil(parts / FAN_IN);

/** The tables at some keys, two in memory at a time. */
export const tablesAt = <T extends Table<T>>(work: Work, keys: Key<T>[]): AsyncGenerator<T> =>
  readAhead(keys, (key) => work.table(key), 2);

/** A plan that adds parts up in groups, in parallel, until no more than `most` are left. */
export function combiner<T extends Table<T>, Setting>(
  name: string,
  add: (parts: AsyncIterable<T>, setting: Setting) => Promise<T>,
) {
  const fanOut: FanOut<{ keys: Key<T>[]; setting: Setting }, Key<T>, Key<T>[]> = {
    name,
    tasks: ({ keys }) => groupsOf(keys.length),
    task: async ({ keys, setting }, group, work) =>
      work.putTable(
        `parts/${group}`,
        await add(tablesAt(work, keys.slice(group * FAN_IN, (group + 1) * FAN_IN)), setting),
      ),
    merge: (_, keys) => Promise.resolve(keys),
  };
  return function* (
    keys: Key<T>[],
    setting: Setting,
    most: number,
    milestone: Milestone,
  ): Plan<Key<T>[]> {
    while (keys.length > most) keys = yield* perform(fanOut, { keys, setting }, milestone);
    return keys;
  };
}

/** The estimate of such a plan, and how many parts it leaves. `sizeOf` gives one of so many parts. */
export function combining(count: number, most: number, sizeOf: (parts: number) => number) {
  const levels: FanOutSize[] = [];
  for (; count > most; count = groupsOf(count))
    levels.push({ tasks: groupsOf(count), task: adding(Math.min(count, FAN_IN), sizeOf(count)) });
  return { levels, left: count };
}
