import { readPackagedTable } from '../../store/packaged-table.ts';
import type { Alphabet } from './symbols.ts';
import type { Trie } from './trie.ts';

export const WORD_MODEL_FILE = 'word-model.bin';

export interface WordModel extends Alphabet {
  /** The dictionaries' words and the labels' n-grams, each with its `rowValue`. */
  trie: Trie;
  /** Signed, though a table stores them unsigned. */
  weights: Uint16Array;
}

export const readWordModel = (): WordModel => readPackagedTable(WORD_MODEL_FILE);
