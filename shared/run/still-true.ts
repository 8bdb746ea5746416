import { RUN_FILE } from './manifest.ts';
import { INDEX, type RunRecord } from './run-folder.ts';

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
  const isThere = new Set(present);
  // A user may delete a table and keep the rest, but an index is whole or of no use.
  const isWhole = (paths: string[]) =>
    paths.every((path) => isThere.has(path) || !path.startsWith(INDEX.folder));
  function isTrue(name: string): boolean {
    const { settings, made: old } = before[name] ?? {};
    const isMadeAgain = made.stages?.[name]?.made !== undefined;
    if (!old || settings !== made.stages?.[name]?.settings) return false;
    return old.needs.every(isTrue) && (isMadeAgain || isWhole(old.files));
  }

  const [stages, details] = [{ ...made.stages }, { ...made.details }];
  const kept = new Set<string>();
  for (const [name, stage] of Object.entries(stages)) {
    const old = before[name]?.made;
    if (!stage || !old || !isTrue(name)) continue;
    const files = old.files.filter((path) => isThere.has(path));
    // A stage that ran again gives way to itself only if it then drew on more, as a report may have.
    const wasFuller = (needs: string[]) =>
      files.length > 0 &&
      old.needs.length > needs.length &&
      needs.every((one) => old.needs.includes(one));
    if (stage.made && !wasFuller(stage.made.needs)) continue;
    stages[name] = { ...stage, made: { ...old, files } };
    if (files.length > 0) details[name] = earlier?.details?.[name];
    for (const path of files) kept.add(path);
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
  return { record: { ...made, stages, details, files, checksums, notes }, kept };
}

/** Names a folder for all its files, unless some of `others` lie in it too. */
function nameAll(paths: string[], others: string[]): string {
  const shared = new Set(placesOf(others));
  return placesOf(paths)
    .map((place) => (place.endsWith('/') && shared.has(place) ? `part of ${place}` : place))
    .join(', ');
}
