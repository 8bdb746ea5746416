import { mapConcurrently } from './concurrently.ts';
import { InputError } from './errors.ts';
import { requireKnownFormat, RUN_FILE, RUN_FORMAT, type RunRecord } from './run-folder.ts';
import { hasChecksum } from './store/checksum.ts';
import { jsonChunks, readJson, type Store } from './store/store.ts';

/** Lists the files of a run folder that dapei wrote, and so may replace. It outlives a killed run. */
export const MANIFEST = '.dapei.json';

interface Manifest {
  format: number;
  files: string[];
}

/** What an earlier run left in a folder, as far as that can be read. */
async function earlierRun(store: Store, out: string) {
  const [manifest, record] = await Promise.all([
    readJson<Manifest>(store, `${out}/${MANIFEST}`).catch(() => undefined),
    readJson<Partial<RunRecord>>(store, `${out}/${RUN_FILE}`).catch(() => undefined),
  ]);
  // A folder that was copied without its hidden files still has its record.
  const listing =
    manifest ??
    (record?.checksums && { format: record.format, files: [RUN_FILE, ...(record.files ?? [])] });
  if (listing) requireKnownFormat(Math.max(listing.format ?? 0, record?.format ?? 0), out);
  return {
    owned: (listing?.files ?? []).filter((path) => !path.split(/[\\/]/).includes('..')),
    checksums: record?.checksums ?? {},
  };
}

/** Copies the results that the user has changed to a new folder below `edited/`, and says so. */
async function saveEdited(
  store: Store,
  out: string,
  checksums: RunRecord['checksums'],
): Promise<string[]> {
  const exists = async (path: string) => (await store.list(`${out}/${path}`)).length > 0;
  const edited = await mapConcurrently(Object.entries(checksums), async ([path, checksum]) =>
    !(await hasChecksum(store, `${out}/${path}`, checksum)) && (await exists(path)) ? [path] : [],
  );
  let folder = 1;
  while (edited.flat().length > 0 && (await exists(`edited/${folder}`))) folder++;
  return mapConcurrently(edited.flat(), async (path) => {
    await store.copy(`${out}/${path}`, `${out}/edited/${folder}/${path}`);
    return `${path} had been changed since the last run. That version is now edited/${folder}/${path}.`;
  });
}

/** Refuses a folder that has something of the user's at one of these paths. */
export async function requireFree(store: Store, out: string, paths: string[]): Promise<void> {
  await refuseOthers(store, out, paths, (await earlierRun(store, out)).owned);
}

async function refuseOthers(store: Store, out: string, paths: string[], owned: string[]) {
  const isOwned = new Set(owned);
  await mapConcurrently(paths, async (path) => {
    if (isOwned.has(path) || (await store.list(`${out}/${path}`)).length === 0) return;
    throw new InputError(
      `${out}/${path} is in the way, and dapei did not write it. Move it, or choose another --out.`,
    );
  });
}

/** Clears the folder of an earlier run's results, and reserves these paths. Returns notes for the user. */
export async function claimFiles(store: Store, out: string, paths: string[]): Promise<string[]> {
  const files = [RUN_FILE, ...paths];
  const { owned: earlier, checksums } = await earlierRun(store, out);
  await refuseOthers(store, out, files, earlier);
  const notes = await saveEdited(store, out, checksums);
  const own = (all: string[]) =>
    store.write(`${out}/${MANIFEST}`, jsonChunks({ format: RUN_FORMAT, files: [...new Set(all)] }));
  if (earlier.length > 0) await own([...earlier, ...files]);
  // The earlier record goes first: without it, no table that is left passes for a finished run's.
  for (const path of earlier) await store.remove(`${out}/${path}`);
  await own(files);
  return notes;
}
