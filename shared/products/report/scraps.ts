import type { Span } from '../../base/text/span.ts';
import type { TextPart } from '../../corpus/text-index/text-part.ts';
import { textOfShown, type Masker } from '../glossary/masker.ts';

/** In characters, on either side of the phrase. */
const CONTEXT = 14;
/** What another phrase needs after it to be read in the same scrap. */
const LEAST_CONTEXT = 4;

export interface Scrap {
  text: string;
  /** The token before which later phrases need no scrap of their own. */
  readableUntil: number;
}

/** A phrase between masked contexts. None if it would itself be masked, as a mis-split name is. */
export function scrapAround(
  part: TextPart,
  masker: Masker,
  { start, end }: Span,
): Scrap | undefined {
  const document = part.documentAround(start);
  const lengthAt = (at: number) => part.textOf(part.tokens[at]).length;
  let [from, to, readableUntil] = [start, end, end];
  for (let length = 0; from > document.start && length < CONTEXT;) length += lengthAt(--from) || 1;
  for (let length = 0; to < document.end && length < CONTEXT;) length += lengthAt(to++) || 1;
  for (let length = 0; (length += lengthAt(readableUntil) || CONTEXT) < CONTEXT - LEAST_CONTEXT;)
    readableUntil++;

  const shown = masker.show(from, to);
  const left = textOfShown(shown.slice(0, start - from)) + part.gapBefore(start);
  const right = textOfShown(shown.slice(end - from));
  const later = shown.slice(start - from);
  if (later.slice(0, end - start).some(({ masked }) => masked)) return undefined;
  return {
    text: [
      ...[...left].slice(-CONTEXT),
      part.textBetween(start, end),
      ...[...right].slice(0, CONTEXT),
    ].join(''),
    readableUntil: later.some(({ masked }) => masked) ? 0 : readableUntil,
  };
}
