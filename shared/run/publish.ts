// Replaces a folder's run in one step. Both runs are first laid out whole in the private folder. The
// manifest then sends readers to the old one while the files are swapped, and one more write of it
// makes the new one the run. Any fault before that write is undone.
//
// Each function may be repeated, even beside itself, as Lambda may do to a step.

import { mapConcurrently } from '../base/concurrently.ts';
import { checksumOf, isSameChecksum } from '../store/checksum.ts';
import { jsonChunks, type Store } from '../store/store.ts';
import { pruneCache } from './cache.ts';
import { holdsLock, releaseLock, renewLock, type Holder } from './lock.ts';
import {
  changeFolder,
  changesOf,
  readIfJson,
  readManifest,
  RUN_FILE,
  writeManifest,
} from './manifest.ts';
import { exists, requireFree, saveEdited } from './protect.ts';
import type { RunRecord } from './run-folder.ts';
import { keepWhatIsTrue } from './still-true.ts';

export interface Change {
  holder: Holder;
  /** Of the folder as it will be. */
  record: RunRecord;
  /** The results to bring in. */
  incoming: string[];
  /** The earlier run's files that are there, and those of them that are replaced or removed. */
  saved: string[];
  outgoing: string[];
}

/** Works out what publishing a run changes in its folder, and sets the user's edits aside. */
export async function planChange(store: Store, made: RunRecord, holder: Holder): Promise<Change> {
  const { out } = made.job;
  await renewLock(store, out, holder);
  await requireFree(store, out, [RUN_FILE, ...made.files]);
  const notes = await settleChanges(store, out);
  const manifest = await readManifest(store, out);
  const present = await mapConcurrently(manifest.files, (path) => exists(store, `${out}/${path}`));
  const saved = manifest.files.filter((_, i) => present[i]);

  const earlier = await readIfJson<Partial<RunRecord>>(store, `${out}/${RUN_FILE}`);
  const { record, kept } = keepWhatIsTrue(made, earlier, saved);
  const outgoing = saved.filter((path) => !kept.has(path));
  notes.push(...(await saveEdited(store, out, outgoing, [manifest, record])));
  return {
    holder,
    record: { ...record, notes: [...record.notes, ...notes] },
    incoming: made.files.filter((path) => !kept.has(path)),
    saved,
    outgoing,
  };
}

export const incomingAt = ({ record, holder }: Change, path: string): string =>
  `${changeFolder(record.job.out, holder.id, 'new')}/${path}`;

export const saveEarlier = (store: Store, { record: { job }, holder }: Change, path: string) =>
  store.link(`${job.out}/${path}`, `${changeFolder(job.out, holder.id, 'old')}/${path}`);

/** Swaps the files, once every incoming one is at `incomingAt` and every saved one is saved. */
export async function commitChange(store: Store, change: Change): Promise<void> {
  const { holder, record, incoming, saved, outgoing } = change;
  const { out } = record.job;
  await renewLock(store, out, holder);
  const before = await readManifest(store, out);
  if (before.run === holder.id && !before.change) return;
  await store.write(incomingAt(change, RUN_FILE), jsonChunks(record));

  const after = { run: holder.id, files: [RUN_FILE, ...record.files], checksums: record.checksums };
  const staying = new Set(after.files);
  const bring = (path: string) => store.link(incomingAt(change, path), `${out}/${path}`);
  try {
    const pending = await writeManifest(store, out, { ...before, change: { ...after, saved } });
    await mapConcurrently(incoming, bring);
    await mapConcurrently(
      outgoing.filter((path) => !staying.has(path)),
      (path) => store.remove(`${out}/${path}`, out),
    );
    await bring(RUN_FILE);
    await renewLock(store, out, holder);
    await writeManifest(store, out, { ...pending, ...after, change: undefined });
  } catch (error) {
    // If this fails too, readers go on seeing the old run, and the next run undoes the rest.
    await renewLock(store, out, holder)
      .then(() => undoChange(store, out))
      .catch(() => undefined);
    throw error;
  }
}

/** Puts back the files of a change that broke off. Returns notes on any that were edited since. */
async function undoChange(store: Store, out: string): Promise<string[]> {
  const manifest = await readManifest(store, out);
  const { change } = manifest;
  if (!change) return [];
  const old = changeFolder(out, change.run, 'old');
  const saved = new Set(change.saved);
  const paths = [...new Set([...saved, ...change.files])];
  // A file that could not be replaced cannot be put back either, and need not be.
  const isAsItWas = await mapConcurrently(paths, async (path) => {
    const now = await checksumOf(store, `${out}/${path}`);
    if (!saved.has(path)) return !now;
    const was = await checksumOf(store, `${old}/${path}`);
    return !was || isSameChecksum(now, was);
  });
  const changed = paths.filter((_, i) => !isAsItWas[i]);
  const notes = await saveEdited(store, out, changed, [change]);
  await mapConcurrently(changed, (path) =>
    saved.has(path)
      ? store.link(`${old}/${path}`, `${out}/${path}`)
      : store.remove(`${out}/${path}`, out),
  );
  await writeManifest(store, out, { ...manifest, change: undefined });
  return notes;
}

/** Leaves the folder with one run and no trace of a change, whether that was made or broke off. */
async function settleChanges(store: Store, out: string): Promise<string[]> {
  const notes = await undoChange(store, out);
  await store.removeAll(changesOf(out));
  return notes;
}

/** Unlocks a folder, and first puts it in order. What fails here, the next run does. */
export async function leaveFolder(store: Store, out: string, holder: Holder): Promise<void> {
  const putInOrder = async () => {
    if (!(await holdsLock(store, out, holder))) return;
    await settleChanges(store, out);
    await pruneCache(store, out, holder.id);
  };
  await putInOrder().catch(() => undefined);
  await releaseLock(store, out, holder).catch(() => undefined);
}
