// Turns the trained weights, with the dictionaries, into the table that the cutter loads.

import { readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { PATTERNS, rowValue, STRING_ROW, SYMBOL_ROW } from '../shared/analysis/words/features.ts';
import { WORD_MODEL_FILE, type WordModel } from '../shared/analysis/words/model.ts';
import { RARE } from '../shared/analysis/words/symbols.ts';
import { trieOf } from '../shared/analysis/words/trie.ts';
import { encodeTable } from '../shared/store/table.ts';
import { WordLexicon } from './word-lexicon.ts';

const WEIGHTS = `${import.meta.dirname}/../training/weights/words.json.br`;
const FEATURES = [...SYMBOL_ROW, ...STRING_ROW, ...PATTERNS];

export interface WordWeights {
  patterns: number[];
  /** A row for each trait of the dictionaries, and for each string that the labels say more of. */
  traits: [string, number[]][];
  strings: [string, number[]][];
}

export function writeWordWeights(weights: WordWeights, path = WEIGHTS): void {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  writeFileSync(
    path,
    brotliCompressSync(JSON.stringify({ features: FEATURES, ...weights }), { params }),
  );
}

export function readWordWeights(path = WEIGHTS): WordWeights {
  const text = brotliDecompressSync(readFileSync(path)).toString();
  const { features, ...weights } = JSON.parse(text) as WordWeights & { features: string[] };
  if (features.join() !== FEATURES.join())
    throw new Error(`${path} was trained with other features. Run "npm run train".`);
  return weights;
}

/** Strings with the same traits and no weights of their own share a row. */
export function compileWordModel(trained: WordWeights, lexicon: WordLexicon): WordModel {
  const [traitRows, ownRows] = [new Map(trained.traits), new Map(trained.strings)];
  const weights = [...trained.patterns];
  const sharedRows = new Map<string, number>();
  const values = new Map<string, number>();

  function enter(key: string): void {
    if (values.has(key)) return;
    if (!values.has(key[0]) && key.length > 1) enter(key[0]);
    const [traits, own] = [lexicon.traitsOf(key), ownRows.get(key)];
    const name = traits.join();
    let row = own ? undefined : sharedRows.get(name);
    if (row === undefined) {
      row = weights.length;
      if (!own) sharedRows.set(name, row);
      const parts = [own, ...traits.map((trait) => traitRows.get(trait))];
      for (let i = 0; i < (key.length === 1 ? SYMBOL_ROW : STRING_ROW).length; i++)
        weights.push(parts.reduce((sum, part) => sum + (part?.[i] ?? 0), 0));
    }
    values.set(key, rowValue(row, lexicon.classOf(key)));
  }

  for (const keys of [[String.fromCharCode(RARE)], ownRows.keys(), lexicon.words])
    for (const key of keys) enter(key);
  return { ...lexicon.alphabet, trie: trieOf(values), weights: Uint16Array.from(weights) };
}

export function writeWordModel(folder: string): void {
  const model = compileWordModel(readWordWeights(), new WordLexicon());
  writeFileSync(`${folder}/${WORD_MODEL_FILE}`, Buffer.concat(encodeTable(model)));
}
