import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const filesBelow = (...folders: string[]): string[] =>
  folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
    )
    .filter((path) => statSync(path).isFile());

/**
 * The releases that the lock file pins. Its bytes would not do: in an install from a git URL, npm
 * may first rewrite it with the user's own registry, or make none.
 */
function lockedReleases(root: string): string[] {
  const lock = join(root, 'package-lock.json');
  if (!existsSync(lock)) return [];
  const { packages } = JSON.parse(readFileSync(lock, 'utf8')) as {
    packages: Record<string, { version?: string }>;
  };
  return Object.entries(packages).map(([path, { version }]) => `${path}@${version}`);
}

/** A hash of these files below `root`, and of the packages that they are built with. */
export function fingerprintOf(files: string[], root = '.'): string {
  const hash = createHash('sha256').update(lockedReleases(root).sort().join());
  for (const path of [...new Set(files)].sort())
    hash.update(path).update(readFileSync(join(root, path)));
  return hash.digest('hex').slice(0, 16);
}
