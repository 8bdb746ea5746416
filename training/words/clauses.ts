// Examples as the cutter reads them, and the strings that they hold.

import { crc32 } from 'node:zlib';
import { bandOf, LONGEST_ENTRY, type WordLexicon } from '../../scripts/word-lexicon.ts';
import { PAD } from '../../shared/analysis/words/layout.ts';
import { isForced, RARE, unitsOf, type Symbols } from '../../shared/analysis/words/symbols.ts';
import { mix } from '../../shared/base/arrays/random.ts';
import { FOREIGN_SOURCES, type Example } from './examples.ts';
import { CUT, FREE, JOINED } from './expectations.ts';

const FOLDS = 16;

export interface Clause {
  units: Uint16Array;
  /** Its symbols, with their padding. */
  key: string;
  /** What the rules alone, and the labels too, say of each gap. */
  free: Uint8Array;
  labelled: Uint8Array;
  fold: number;
  /** 0 for the guidelines' own conventions. */
  convention: number;
}

export function clauseOf(
  { words, unknown = [], document, source }: Example,
  symbols: Symbols,
): Clause {
  const units = unitsOf(words.join(''));
  symbols.read(units, 0, units.length);
  const { end, starts, kinds } = symbols;
  let at = 0;
  const cuts = new Set(words.map(({ length }) => (at += length)));
  const free = Uint8Array.from({ length: end + 1 }, (_, i) =>
    i <= PAD || isForced(kinds, i) ? CUT : FREE,
  );
  const labelled = free.map((gap, i) =>
    gap === CUT || unknown.includes(starts[i]) ? gap : cuts.has(starts[i]) ? CUT : JOINED,
  );
  const convention = FOREIGN_SOURCES.indexOf(source) + 1;
  return {
    units,
    key: symbols.key(0, end + PAD),
    free,
    labelled,
    fold: mix(crc32(document)) & (FOLDS - 1),
    convention,
  };
}

function isWordAt({ labelled }: Clause, start: number, end: number): boolean {
  for (let i = start + 1; i < end; i++) if (labelled[i] !== JOINED) return false;
  return start >= PAD && labelled[start] === CUT && labelled[end] === CUT;
}

function eachString(clause: Clause, visit: (key: string, isWord: boolean) => void): void {
  const end = clause.free.length;
  for (let i = PAD - 1; i < end; i++)
    for (let j = i + 1; j <= Math.min(end, i + LONGEST_ENTRY); j++)
      visit(clause.key.slice(i, j), isWordAt(clause, i, j));
}

/** The strings that get a row: the words of the labels and the dictionaries, and the n-grams that recur. */
export function stringsOf(clauses: Clause[], lexicon: WordLexicon): string[] {
  const strings = new Set([String.fromCharCode(RARE)]);
  const seen = new Set<string>();
  for (const clause of clauses) {
    eachString(clause, (key, isWord) => {
      if (isWord || key.length <= 2 || lexicon.words.has(key)) strings.add(key);
      else if (key.length === 3) (seen.has(key) ? strings : seen).add(key);
    });
  }
  return [...strings];
}

/**
 * How often the labels made a string a word and how often not, as a trait. A clause must not see
 * its own labels there, or the trait would never be wrong: so its fold of the documents is left out.
 */
export function labelTraits(clauses: Clause[], strings: string[]) {
  const words = new Map<string, Int32Array>();
  const own = clauses.filter(({ convention }) => convention === 0);
  for (const clause of own)
    eachString(
      clause,
      (key, isWord) => isWord && !words.has(key) && words.set(key, new Int32Array(2 * FOLDS)),
    );
  for (const clause of own) {
    eachString(clause, (key, isWord) => {
      const counts = words.get(key);
      if (counts) counts[2 * clause.fold + Number(isWord)]++;
    });
  }
  return (string: number, without?: number): string[] => {
    const totals = [0, 0];
    words
      .get(strings[string])
      ?.forEach((count, i) => (totals[i & 1] += i >> 1 === without ? 0 : count));
    const [others, asWord] = totals.map(bandOf);
    const ratio = others === 0 ? 'always' : Math.max(-4, Math.min(asWord - others, 3));
    return asWord === 0
      ? []
      : [`${Math.min(strings[string].length, 4)} labelled ${Math.min(asWord, 3)} ${ratio}`];
  };
}
