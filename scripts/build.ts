import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import manifest from '../package.json' with { type: 'json' };

function fingerprintOf(...folders: string[]): string {
  const hash = createHash('sha256').update(JSON.stringify(manifest));
  for (const folder of folders) {
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
      const path = `${folder}/${name}`;
      if (statSync(path).isFile()) hash.update(name).update(readFileSync(path));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

const fingerprint = fingerprintOf('shared', 'functions', 'scripts');
const record = JSON.stringify({
  version: manifest.version,
  fingerprint,
  runners: fingerprintOf('cli', 'infra'),
});
const RECORD = 'data/build.json';

// npm builds on install, before the tests and for `npx`, and mostly nothing has changed.
if (!existsSync('dist') || !existsSync(RECORD) || readFileSync(RECORD, 'utf8') !== record) {
  rmSync('data', { recursive: true, force: true });
  mkdirSync('data');
  const { bundle, ENTRIES } = await import('./bundle.ts');
  (await import('./dictionaries.ts')).writeDictionaries('data');
  (await import('./word-facts.ts')).writeWordFacts('data');
  (await import('./fold-table.ts')).writeFold('data');
  await (await import('./bundle-report.ts')).bundleReport('data');
  await bundle();
  (await import('./declarations.ts')).writeDeclarations([ENTRIES.index, ENTRIES.cdk], 'dist/types');
  writeFileSync(RECORD, record);
}
