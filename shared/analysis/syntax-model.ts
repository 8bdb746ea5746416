import { readPackagedTable } from '../store/packaged-table.ts';
import type { WordProfiles } from './word-profiles.ts';

export const SYNTAX_MODEL_FILE = 'syntax-model.bin';

/** The weights are as `packWeights` leaves them. */
export interface SyntaxModel extends WordProfiles {
  tagger: Float64Array;
  linker: Float64Array;
}

export const readSyntaxModel = (): SyntaxModel => readPackagedTable(SYNTAX_MODEL_FILE);
