import { readingsOf, type Reading } from './name-odds.ts';

// All that the rest of the glossary knows of personal names.
export { isName } from './name-words.ts';

export interface Span {
  start: number;
  end: number;
}

/** Whether few documents of the corpus have this piece of the text. */
export type IsRare = (span: Span) => boolean;

/** The log odds over ordinary words that make a name, and those that do if few documents have it. */
const LEAST_ODDS = { common: -1, rare: -4 };
/** Of two names that overlap, both count unless one leads by this much. */
const CLEAR_LEAD = 3;
/** A foreign or an indigenous name, whose parts a dot joins. */
const DOTTED = /\p{sc=Han}{1,5}(?:[·‧・•]\p{sc=Han}{1,5})+/gu;

/** The names in a text, in UTF-16 units. It is read afresh, so how a segmenter cut it is no matter. */
export function namesIn(text: string, isRare: IsRare = () => false): Span[] {
  const names = Array.from(text.matchAll(DOTTED), spanOf);
  for (const { 0: run, index } of text.matchAll(/\p{sc=Han}{2,}/gu)) {
    const found: Reading[] = [];
    for (const reading of readingsOf(run, LEAST_ODDS.rare)) {
      const { start, end, odds } = reading;
      const isBeaten = found.some(
        (other) => other.start < end && start < other.end && other.odds > odds + CLEAR_LEAD,
      );
      const span = { start: index + start, end: index + end };
      // A surname by itself gets no benefit of the doubt, and never displaces a full name.
      const isFull = end - start > 1;
      if (isBeaten || (odds < LEAST_ODDS.common && !(isFull && isRare(span)))) continue;
      if (isFull) found.push(reading);
      names.push(span);
    }
  }
  return names;
}

export const spanOf = ({ 0: text, index }: RegExpExecArray): Span => ({
  start: index,
  end: index + text.length,
});
