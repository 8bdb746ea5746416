import { readPackaged } from '../base/packaged.ts';
import { decodeTable } from '../store/table.ts';
import type { WordProfiles } from './word-profiles.ts';

export const SYNTAX_MODEL_FILE = 'syntax-model.bin';

/** The weights are as `packWeights` leaves them. */
export interface SyntaxModel extends WordProfiles {
  tagger: Float64Array;
  linker: Float64Array;
}

export function readSyntaxModel(): SyntaxModel {
  const model = decodeTable<SyntaxModel>(readPackaged(SYNTAX_MODEL_FILE));
  if (!model) throw new Error(`data/${SYNTAX_MODEL_FILE} is damaged. Install dapei again.`);
  return model;
}
