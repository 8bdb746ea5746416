// What keeps a run from destroying anything of the user's.

import { mapConcurrently } from '../base/concurrently.ts';
import { InputError } from '../base/errors.ts';
import { checksumOf, isSameChecksum } from '../store/checksum.ts';
import { isOnS3 } from '../store/location.ts';
import type { Entry, Store } from '../store/store.ts';
import {
  EDITED_FOLDER,
  ownedFiles,
  readManifest,
  requireKnownFormat,
  RUN_FILE,
  type Files,
} from './manifest.ts';

export const exists = async (store: Store, location: string): Promise<boolean> =>
  (await store.list(location)).length > 0;

/** A stamp on a disk is the same through any link. On S3, copies share theirs. */
const identityOf = ({ location, stamp }: Entry) => (isOnS3(location) ? location : stamp);

/** Refuses a folder that has something of the user's at one of `paths`, or a result among `read`. */
export async function requireFree(
  store: Store,
  out: string,
  paths: string[],
  read: Entry[] = [],
): Promise<void> {
  const manifest = await readManifest(store, out);
  requireKnownFormat(manifest.format, out);
  const owned = ownedFiles(manifest);
  await mapConcurrently(paths, async (path) => {
    if (owned.has(path) || !(await exists(store, `${out}/${path}`))) return;
    throw new InputError(
      `${out}/${path} is in the way, and dapei did not write it. Move it, or choose another --out.`,
    );
  });
  if (owned.size === 0 || read.length === 0) return;

  const results = await mapConcurrently([...owned], (path) => store.list(`${out}/${path}`));
  const replaced = new Set(results.flat().map(identityOf));
  const endangered = read.find((entry) => replaced.has(identityOf(entry)));
  if (!endangered) return;
  throw new InputError(
    `${endangered.location} is a result in ${out}, which this run would both read and replace. Copy it out of that folder and name the copy, or choose another --out.`,
  );
}

/** Nobody edits a binary table, and the record is not a result. */
const isEditable = (path: string) => !path.endsWith('.bin') && path !== RUN_FILE;

/** Copies each of `paths` that is as no known run wrote it to a new folder below `edited/`, and says so. */
export async function saveEdited(
  store: Store,
  out: string,
  paths: string[],
  known: Pick<Files, 'checksums'>[],
): Promise<string[]> {
  const found = await mapConcurrently(paths.filter(isEditable), async (path) => {
    const checksum = await checksumOf(store, `${out}/${path}`);
    const isKnown = known.some(({ checksums }) => isSameChecksum(checksums[path], checksum));
    return checksum && !isKnown ? [path] : [];
  });
  const edited = found.flat();
  let number = 1;
  while (edited.length > 0 && (await exists(store, `${out}/${EDITED_FOLDER}/${number}`))) number++;
  return mapConcurrently(edited, async (path) => {
    const copy = `${EDITED_FOLDER}/${number}/${path}`;
    await store.copy(`${out}/${path}`, `${out}/${copy}`);
    return `${path} was not as the last run left it. That version is now ${copy}.`;
  });
}
