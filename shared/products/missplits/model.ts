import { readPackaged } from '../../base/packaged.ts';
import { decodeTable } from '../../store/table.ts';
import type { Weights } from './perceptron.ts';

export interface Model {
  /** Whether the cut between two words falls inside a word. */
  cuts: Weights;
  /** Whether a pair is mis-split, given the risk of the cuts in and around it. */
  pairs: Weights;
}

export const MODEL_FILE = 'missplit-model.bin';

export function packagedModel(): Model {
  const model = decodeTable<Model>(readPackaged(MODEL_FILE));
  if (!model) throw new Error(`${MODEL_FILE} is damaged. Install dapei again.`);
  return model;
}
