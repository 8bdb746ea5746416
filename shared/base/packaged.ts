import { readFileSync } from 'node:fs';

/** The package's root, from this file and from the bundles alike. */
const ROOT = import.meta.dirname.replace(/[\\/](shared[\\/]base|dist)$/, '');

/** Reads a file that the build put in `data/`. */
export const readPackaged = (name: string): Buffer => readFileSync(`${ROOT}/data/${name}`);

export interface Build {
  version: string;
  /** A hash of the source, so that no cache outlives the code that filled it. */
  fingerprint: string;
}

let known: Build | undefined;
export const build = (): Build =>
  (known ??= JSON.parse(readPackaged('build.json').toString()) as Build);
