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

/** A sum in bankers' numerals, some of which are surnames. */
const SUM = /[壹貳贰參叁肆伍陸陆柒捌玖拾佰仟][壹貳贰參叁肆伍陸陆柒捌玖拾佰仟萬万元]+/g;

/** Reading is slow, and a clause is often the example of several terms. */
const remembered = new Map<string, Reading[]>();
const MOST_REMEMBERED = 100_000;

function readingsIn(run: string): Reading[] {
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const readings = remembered.get(run) ?? readingsOf(run, LEAST_ODDS.rare);
  remembered.set(run, readings);
  return readings;
}

/** The names in a text, in UTF-16 units. It is read afresh, so how a segmenter cut it is no matter. */
export function namesIn(text: string, isRare: IsRare = () => false): Span[] {
  const names = Array.from(text.matchAll(DOTTED), spanOf);
  const plain = text.replace(SUM, (sum) => ' '.repeat(sum.length));
  for (const { 0: run, index } of plain.matchAll(/\p{sc=Han}{2,}/gu)) {
    const found: Reading[] = [];
    for (const reading of readingsIn(run)) {
      const { start, end, odds } = reading;
      const rivals = found.filter((other) => other.start < end && start < other.end);
      const span = { start: index + start, end: index + end };
      if (end - start === 1) {
        // What follows a surname may be a given name, however unlike one it is.
        if (odds >= LEAST_ODDS.common && rivals.length === 0)
          names.push({ ...span, end: index + Math.min(run.length, end + 2) });
      } else if (
        rivals.every((other) => other.odds <= odds + CLEAR_LEAD) &&
        (odds >= LEAST_ODDS.common || isRare(span))
      ) {
        found.push(reading);
        names.push(span);
      }
    }
  }
  return names;
}

export const spanOf = ({ 0: text, index }: RegExpExecArray): Span => ({
  start: index,
  end: index + text.length,
});
