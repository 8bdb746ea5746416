import { readPackaged } from '../../base/packaged.ts';
import { decodeTable } from '../../store/table.ts';
import type { Alphabet } from './symbols.ts';
import type { Trie } from './trie.ts';

export const WORD_MODEL_FILE = 'word-model.bin';

export interface WordModel extends Alphabet {
  /** The dictionaries' words and the labels' n-grams, each with its `rowValue`. */
  trie: Trie;
  /** Signed, though a table stores them unsigned. */
  weights: Uint16Array;
}

export function readWordModel(): WordModel {
  const model = decodeTable<WordModel>(readPackaged(WORD_MODEL_FILE));
  if (!model) throw new Error(`data/${WORD_MODEL_FILE} is damaged. Install dapei again.`);
  return model;
}
