// The cache in a run folder's work/, beside which the user may keep files too.

import { cacheOf, isOnS3 } from '../store/location.ts';
import { isTemporary, readJson, type Store } from '../store/store.ts';
import { RUN_FILE, storedManifest } from './manifest.ts';
import type { RunRecord } from './run-folder.ts';

/** The start of a key: a fan-out's folder, named by a hash, or the journals of one run. */
const OWN_FOLDER =
  /^([a-z][a-z-]*-[0-9a-f]{20}(?=\/)|runs\/[\w-]+(?=\/(journal-[\w-]+|[\w-]+\/(merged|task-\d+))$))/;

export const cacheFolderOf = (key: string): string | undefined => OWN_FOLDER.exec(key)?.[0];

/** A bucket's cache is shared by its runs, so only its lifecycle rule may clear it. */
async function removeUnless(store: Store, out: string, isWanted: (folder: string) => boolean) {
  if (isOnS3(out)) return;
  const cache = cacheOf(out);
  const stale = new Set<string>();
  for (const { location } of await store.list(cache)) {
    const folder = cacheFolderOf(location.slice(cache.length + 1));
    if (folder === undefined) continue;
    if (!isWanted(folder)) stale.add(folder);
    else if (isTemporary(location)) await store.remove(location);
  }
  for (const folder of stale) await store.removeAll(`${cache}/${folder}`);
}

/** For a run whose corpus the cache has not seen, and which can therefore use nothing in it. */
export const clearCache = (store: Store, out: string): Promise<void> =>
  removeUnless(store, out, (folder) => folder.startsWith('runs/'));

/**
 * After a run that published, leaves only the work behind the results that the folder now holds. After
 * one that did not, removes only what it had half written, so that it can resume.
 */
export async function pruneCache(store: Store, out: string, run: string): Promise<void> {
  const published = (await storedManifest(store, out))?.run === run;
  const record = published ? await readJson<RunRecord>(store, `${out}/${RUN_FILE}`) : undefined;
  const used = new Set(Object.values(record?.stages ?? {}).flatMap((stage) => stage?.made?.cache));
  await removeUnless(store, out, (folder) => !record || used.has(folder));
}
