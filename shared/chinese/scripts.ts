import { readPackaged } from '../base/packaged.ts';

export type Script = 'traditional' | 'simplified';

/** The characters that only one script uses. */
export type ScriptMarkers = Record<Script, string>;

export const SCRIPTS_FILE = 'scripts.json';

export const readScriptMarkers = (): ScriptMarkers =>
  JSON.parse(readPackaged(SCRIPTS_FILE).toString()) as ScriptMarkers;
