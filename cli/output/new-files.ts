import { existsSync } from 'node:fs';
import { InputError } from '../../shared/base/errors.ts';
import { folderStore } from '../../shared/store/folder-store.ts';

/** Writes files by path, or none of them if any is there already: it may hold someone's labels. */
export async function writeNewFiles(files: [path: string, chunks: Iterable<Uint8Array>][]) {
  const taken = files.find(([path]) => existsSync(path));
  if (taken)
    throw new InputError(`${taken[0]} is there already. Move it, or choose another --out.`);
  for (const [path, chunks] of files) await folderStore.write(path, chunks);
}
