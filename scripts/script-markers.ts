import { writeFileSync } from 'node:fs';
import { SCRIPTS_FILE, type Script, type ScriptMarkers } from '../shared/chinese/scripts.ts';
import { readCedict } from './published-dictionaries.ts';

export function writeScriptMarkers(folder: string): void {
  const cedict = readCedict();
  const used = (script: Script) => new Set(cedict.flatMap((entry) => [...entry[script]]));
  const [traditional, simplified] = [used('traditional'), used('simplified')];
  const only = (own: Set<string>, other: Set<string>) =>
    [...own].filter((character) => character.length === 1 && !other.has(character)).join('');
  const markers: ScriptMarkers = {
    traditional: only(traditional, simplified),
    simplified: only(simplified, traditional),
  };
  writeFileSync(`${folder}/${SCRIPTS_FILE}`, JSON.stringify(markers));
}
