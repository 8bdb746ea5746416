import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { InputError } from '../errors.ts';
import { runFoldersIn } from '../run/own-files.ts';
import type { Entry, Store } from '../store/store.ts';
import type { Skipped } from './skipped.ts';
import { whyStray } from './strays.ts';

/** A file to read. One that the user `named` must be readable; one found in a folder may be a stray. */
export interface Source extends Entry {
  named: boolean;
}

/** Bounds the time of a planning task where opening a file is slow. */
export const FILES_PER_BATCH = 2000;

export interface Listing {
  sources: Source[];
  strays: Skipped[];
}

/** Every file of the inputs, once. What runs wrote inside an input is not corpus, and is one stray a run. */
export async function listSources(store: Store, inputs: string[], out: string): Promise<Listing> {
  const sources = new Map<string, Source>();
  const strays = new Map<string, Skipped>();
  for (const input of inputs) {
    if (resolve(input) === resolve(out)) {
      throw new InputError(
        `${input} is both an input and a run folder. Give --out a folder of its own.`,
      );
    }
    const entries = await store.list(input);
    if (entries.length === 0) throw noSuchInput(input);

    const runFolderOf = await runFoldersIn(store, entries);
    for (const entry of entries) {
      const { location } = entry;
      const path = resolve(location);
      const named = location === input;
      const runFolder = named ? undefined : runFolderOf(location);
      const reason = entry.special
        ? 'not a file, or a broken link'
        : whyStray(location.slice(input.length));
      if (runFolder !== undefined) strays.set(runFolder, [`${runFolder}/`, "a run's own files"]);
      else if (!named && reason !== undefined) strays.set(path, [location, reason]);
      else sources.set(path, { ...entry, named: named || sources.get(path)?.named === true });
    }
  }
  const unread = [...strays].filter(([path]) => !sources.has(path));
  return { sources: [...sources.values()], strays: unread.map(([, stray]) => stray) };
}

/** Node turns the bytes of an argument that is not UTF-8 into U+FFFD. */
const noSuchInput = (input: string) =>
  new InputError(
    input.includes('\ufffd')
      ? `${input}: this name is not in UTF-8, so it cannot be given on a command line. Name the folder that holds it.`
      : `${input}: no such file, or a folder with no files. Check the path.`,
  );

/** Chinese text is about four times the size of its archive. */
export const textBytes = ({ location, size }: Source): number =>
  /\.(t?gz|zip|parquet)$/i.test(location) ? 4 * size : size;

/** Enough shards to keep every core busy, and none so large that a task needs much memory. */
export const defaultShardSize = (bytes: number, cores = availableParallelism()): number =>
  Math.min(32 << 20, Math.max(1 << 20, Math.ceil(bytes / Math.max(8, 2 * cores))));

/** Groups files, in order, into the work of one planning task each. */
export function batchSources(sources: Source[], shardSize: number): Source[][] {
  const batches: Source[][] = [];
  let bytes = Infinity;
  for (const source of sources) {
    if (bytes >= shardSize || batches[batches.length - 1].length >= FILES_PER_BATCH) {
      batches.push([]);
      bytes = 0;
    }
    batches[batches.length - 1].push(source);
    bytes += textBytes(source);
  }
  return batches;
}
