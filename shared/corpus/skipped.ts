import { counted } from '../text/wording.ts';
import { whyStray } from './strays.ts';

/** A file that was not read. One that the listing left out has its reason in its path. */
export type Skipped = [location: string, reason?: string];

export const SKIPPED_FILE = 'skipped.txt';
export const NAMES_IN_NOTE = 10;

/**
 * Names and reasons, sorted. A name starts at its input's own name, so that it is the same
 * wherever the corpus lies.
 */
export function nameSkipped(skipped: Skipped[], inputs: string[]): [string, string][] {
  const roots = inputs
    .map((input) => input.replace(/[\\/]+$/, ''))
    .sort((a, b) => a.length - b.length);
  return skipped
    .map(([location, reason]): [string, string] => {
      const root =
        roots.find(
          (one) => location.startsWith(one) && /^[\\/]?$/.test(location.charAt(one.length)),
        ) ?? '';
      const name = location
        .slice(root.search(/[^\\/]*$/))
        .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, encodeURIComponent);
      return [name, reason ?? whyStray(location.slice(root.length)) ?? 'not a file of the corpus'];
    })
    .sort((a, b) => (a[0] === b[0] ? compare(a[1], b[1]) : compare(a[0], b[0])));
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

/** `list` is the result file that names them all, if the note cannot. */
export function skippedNote(count: number, first: string[], list: string): string {
  const more = count > first.length ? `, ... ${list} lists them all.` : '';
  return `Skipped ${counted(count, 'stray file')}: ${first.join(', ')}${more}`;
}
