import { readPackaged } from '../base/packaged.ts';

export const FOLD_FILE = 'fold.bin';

/**
 * For each UTF-16 unit, the one that the analyser's features see: Simplified for Traditional,
 * half width for full, and 0 for any digit. Folding twice changes nothing more.
 */
export type Fold = Uint16Array;

export const readFold = (): Fold =>
  new Uint16Array(Uint8Array.from(readPackaged(FOLD_FILE)).buffer);

export function foldText(fold: Fold, text: string): string {
  let folded = '';
  for (let at = 0; at < text.length; at++) folded += String.fromCharCode(fold[text.charCodeAt(at)]);
  return folded;
}
