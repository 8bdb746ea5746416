import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';

const JIEBA = '@node-rs/jieba';
const JIEBA_FOR_LAMBDA = `${JIEBA}-linux-x64-gnu`;

/** A bundle, and every other that it may come to load. */
function bundlesFrom(entry: string, dist: string): Set<string> {
  const bundles = new Set([entry]);
  for (const bundle of bundles) {
    const code = readFileSync(join(dist, bundle), 'utf8');
    for (const [, name] of code.matchAll(/\brequire\("\.\/([^"/]+\.cjs)"\)/g)) bundles.add(name);
  }
  return bundles;
}

/** Lays out the functions' code in `folder`: the bundles, the dictionaries and jieba. */
export function assembleLambdaCode(folder: string): string {
  const root = dirname(import.meta.dirname);
  const require = createRequire(join(root, 'package.json'));
  const jieba = dirname(require.resolve(`${JIEBA}/package.json`));
  const modules = join(folder, 'node_modules');
  rmSync(folder, { recursive: true, force: true });

  cpSync(join(root, 'data'), join(folder, 'data'), { recursive: true });
  for (const name of ['NOTICES.txt', ...bundlesFrom('lambda.cjs', join(root, 'dist'))])
    cpSync(join(root, 'dist', name), join(folder, 'dist', name));

  const installed = join(dirname(jieba), basename(JIEBA_FOR_LAMBDA));
  if (existsSync(installed))
    cpSync(installed, join(modules, JIEBA_FOR_LAMBDA), { recursive: true, dereference: true });
  else fetchForLambda(folder, (require(`${JIEBA}/package.json`) as { version: string }).version);
  for (const name of ['index.js', 'package.json', 'LICENSE'])
    cpSync(join(jieba, name), join(modules, JIEBA, name), { dereference: true });
  return folder;
}

/** npm installs only the binary for the system that it runs on, unless it is forced. */
function fetchForLambda(folder: string, version: string): void {
  writeFileSync(join(folder, 'package.json'), '{}');
  const flags = '--force --no-save --ignore-scripts --no-audit --no-fund --loglevel=error';
  execSync(`npm install --prefix . ${flags} ${JIEBA_FOR_LAMBDA}@${version}`, {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
