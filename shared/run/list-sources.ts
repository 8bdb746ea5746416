import { resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { Skipped } from '../input/skipped.ts';
import type { Source } from '../input/sources.ts';
import { whyStray } from '../input/strays.ts';
import type { Store } from '../store/store.ts';
import { runFoldersIn } from './own-files.ts';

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
