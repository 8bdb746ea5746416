import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A bundle, and every other that it may come to load. */
function bundlesFrom(entry: string, dist: string): Set<string> {
  const bundles = new Set([entry]);
  for (const bundle of bundles) {
    const code = readFileSync(join(dist, bundle), 'utf8');
    for (const [, name] of code.matchAll(/\brequire\("\.\/([^"/]+\.cjs)"\)/g)) bundles.add(name);
  }
  return bundles;
}

/** Lays out the functions' code in `folder`: the bundles and the models. */
export function assembleLambdaCode(folder: string): string {
  const root = dirname(import.meta.dirname);
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(root, 'data'), join(folder, 'data'), { recursive: true });
  for (const name of ['NOTICES.txt', ...bundlesFrom('lambda.cjs', join(root, 'dist'))])
    cpSync(join(root, 'dist', name), join(folder, 'dist', name));
  return folder;
}
