import { counted } from '../base/text/wording.ts';
import { escaped, foundCopyPath, originalOf } from './portable-names.ts';

/** A file that was not read. */
export type Skipped = [location: string, reason: string];

export const SKIPPED_FILE = 'skipped.txt';
export const NAMES_IN_NOTE = 10;

/**
 * Names and reasons, sorted. A name starts at its input's own name, so that it is the same
 * wherever the corpus lies.
 */
export function nameSkipped(skipped: Skipped[], inputs: string[]): Skipped[] {
  const roots = inputs
    .map((input) => input.replace(/[\\/]+$/, ''))
    .sort((a, b) => a.length - b.length);
  return skipped
    .map(([location, reason]): Skipped => {
      const root =
        roots.find(
          (one) => location.startsWith(one) && /^[\\/]?$/.test(location.charAt(one.length)),
        ) ?? '';
      const name = originalOf(location) ?? location.slice(root.search(/[^\\/]*$/));
      return [escaped(name).replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, encodeURIComponent), reason];
    })
    .sort((a, b) => (a[0] === b[0] ? compare(a[1], b[1]) : compare(a[0], b[0])));
}

export const listOfSkipped = (named: Skipped[]): Buffer =>
  Buffer.from(named.map((line) => `${line.join('\t')}\n`).join(''));

/** The files of such a list, as copies that were skipped. */
export const skippedInList = (list: Buffer): Skipped[] =>
  [...list.toString().matchAll(/^(.*)\t(.*)$/gm)].map(([, name, reason]) => [
    foundCopyPath('0', name),
    reason,
  ]);

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

/** `list` is the result file that names them all, if the note cannot. */
export function skippedNote(count: number, first: string[], list: string): string {
  const more = count > first.length ? `, ... ${list} lists them all.` : '';
  return `Skipped ${counted(count, 'stray file')}: ${first.join(', ')}${more}`;
}
