import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import manifest from '../package.json' with { type: 'json' };
import { filesBelow, fingerprintOf } from './fingerprint.ts';

/** Calls `make` unless the file `stamp` already holds `wanted`, which it then does. */
async function unlessCurrent(stamp: string, wanted: string, make: () => Promise<void>) {
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, wanted);
}

async function buildDictionaries(): Promise<void> {
  const { importGraph } = await import('./imports.ts');
  const imported = await importGraph(['scripts/write-data.ts']);
  // What they read without importing it, such as the weights.
  const read = filesBelow('shared', 'scripts', 'training/weights').filter(
    (path) => !path.endsWith('.ts'),
  );
  await unlessCurrent(
    'data/made-from.txt',
    fingerprintOf([...imported.keys(), ...read]),
    async () => {
      rmSync('data', { recursive: true, force: true });
      mkdirSync('data');
      (await import('./write-data.ts')).writeData('data');
    },
  );
}

async function buildAll(): Promise<void> {
  await buildDictionaries();
  const inReport = await (await import('./bundle-report.ts')).bundleReport('data');
  const { bundle, ENTRIES } = await import('./bundle.ts');
  rmSync('dist', { recursive: true, force: true });
  const bundled = await bundle(ENTRIES, process.cwd());
  chmodSync('dist/dapei.cjs', 0o755);
  (await import('./write-notices.ts')).writeNotices('dist/NOTICES.txt', bundled, inReport);
  (await import('./declarations.ts')).writeDeclarations([ENTRIES.index, ENTRIES.cdk], 'dist/types');
}

const RECORD = 'data/build.json';
const record = JSON.stringify({
  version: manifest.version,
  fingerprint: fingerprintOf([
    'package.json',
    ...filesBelow('shared', 'web', 'functions', 'scripts', 'training/weights'),
  ]),
  runners: fingerprintOf(filesBelow('cli', 'infra')),
});

// npm builds on install, before the tests and for `npx`, and mostly nothing has changed.
if (!existsSync('dist')) rmSync(RECORD, { force: true });
await unlessCurrent(RECORD, record, buildAll);
