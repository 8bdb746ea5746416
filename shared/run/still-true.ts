import { RUN_FILE } from './manifest.ts';
import type { RunRecord } from './run-folder.ts';

/** Results as a person would name them: files at the top, and folders. */
export const placesOf = (paths: string[]): string[] =>
  [...new Set(paths.map((path) => path.replace(/\/.*/, '/')))].sort();

/**
 * Adds to a run's record the earlier results that it did not make, and would have made the same:
 * those of a stage whose settings are unchanged, as are those of every stage that it drew on.
 */
export function keepWhatIsTrue(
  made: RunRecord,
  earlier: Partial<RunRecord> | undefined,
  present: string[],
): { record: RunRecord; kept: Set<string> } {
  const before = earlier?.stages ?? {};
  const isTrue = (name: string): boolean =>
    before[name]?.settings === made.stages?.[name]?.settings &&
    before[name]?.made?.needs.every(isTrue) === true;

  const stages = { ...made.stages };
  const kept = new Set<string>();
  // In the workflow's order, since a later stage's file replaces an earlier one's.
  for (const [name, stage] of Object.entries(stages)) {
    if (stage?.made) for (const path of stage.made.files) kept.delete(path);
    else if (isTrue(name)) {
      stages[name] = before[name];
      for (const path of before[name]?.made?.files ?? []) kept.add(path);
    }
  }

  const files = [...new Set([...made.files, ...kept])].sort();
  const checksums = Object.fromEntries(
    files.flatMap((path) => {
      const checksum = (kept.has(path) ? earlier : made)?.checksums?.[path];
      return checksum ? [[path, checksum]] : [];
    }),
  );
  const staying = new Set([RUN_FILE, ...files]);
  const gone = present.filter((path) => !staying.has(path));
  const notes = [...made.notes];
  if (kept.size > 0)
    notes.push(`Kept from the earlier run, as still true: ${nameAll([...kept], made.files)}.`);
  if (gone.length > 0) {
    notes.push(
      `Removed, as made from another corpus, other settings or another version: ${nameAll(gone, files)}.`,
    );
  }
  return { record: { ...made, stages, files, checksums, notes }, kept };
}

/** Names a folder for all its files, unless some of `others` lie in it too. */
function nameAll(paths: string[], others: string[]): string {
  const shared = new Set(placesOf(others));
  return placesOf(paths)
    .map((place) => (place.endsWith('/') && shared.has(place) ? `part of ${place}` : place))
    .join(', ');
}
