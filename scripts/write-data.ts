import { copyFileSync } from 'node:fs';
import { MODEL_FILE } from '../shared/products/missplits/model.ts';
import { writeFold } from './fold-table.ts';
import { writeLexicon } from './lexicon.ts';
import { writeScriptMarkers } from './script-markers.ts';
import { writeSyntaxModel } from './syntax-model.ts';
import { writeWordModel } from './word-model.ts';

/** The slow part of the build, which is done again only when something that this imports changes. */
export function writeData(folder: string): void {
  writeScriptMarkers(folder);
  writeLexicon(folder);
  writeFold(folder);
  writeWordModel(folder);
  writeSyntaxModel(folder);
  copyFileSync(`training/weights/${MODEL_FILE}`, `${folder}/${MODEL_FILE}`);
}
