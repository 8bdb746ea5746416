import { writeFileSync } from 'node:fs';
import type { ScriptMarkers } from '../shared/input/evidence.ts';
import { readCedict, type CedictEntry } from './published-dictionaries.ts';

/** Derives the table that tells the two scripts apart. */
export function writeDictionaries(folder: string): void {
  const cedict = readCedict();
  writeFileSync(`${folder}/scripts.json`, JSON.stringify(scriptMarkers(cedict)));
}

/** The characters that only one script uses. */
function scriptMarkers(cedict: CedictEntry[]): ScriptMarkers {
  const used = (script: keyof ScriptMarkers) =>
    new Set(cedict.flatMap((entry) => [...entry[script]]));
  const [traditional, simplified] = [used('traditional'), used('simplified')];
  const only = (own: Set<string>, other: Set<string>) =>
    [...own].filter((character) => character.length === 1 && !other.has(character)).join('');
  return { traditional: only(traditional, simplified), simplified: only(simplified, traditional) };
}
