// To the cutter, a string has one row of weights. Here that row is a sum: of the string's own row,
// and of one for each of its traits.

import type { WordLexicon } from '../../scripts/word-lexicon.ts';
import type { WordWeights } from '../../scripts/word-model.ts';
import {
  Features,
  HASHED,
  rowValue,
  STRING_ROW,
  SYMBOL_ROW,
} from '../../shared/analysis/words/features.ts';
import { PAD, SCALE } from '../../shared/analysis/words/layout.ts';
import { Symbols } from '../../shared/analysis/words/symbols.ts';
import { trieOf } from '../../shared/analysis/words/trie.ts';
import { clauseOf, labelTraits, stringsOf, type Clause } from './clauses.ts';
import { descend, WIDTH, type Lesson } from './descent.ts';
import type { Example } from './examples.ts';

/** The odds of a longer clause could overflow. */
const LONGEST_CLAUSE = 64;
/** A string whose weights are all smaller is left out. */
const NEGLIGIBLE = SCALE / 32;
/** The traits that other conventions weigh differently. */
const CONVENTIONAL = /^. (in|parts|taiwan tag) /;

const widthOf = (key: string) => (key.length === 1 ? SYMBOL_ROW : STRING_ROW).length;
/** The parameters are the patterns, then a row for each string, then a row for each name. */
const ownRow = (string: number) => HASHED + string * WIDTH;

export function trainWords(examples: Example[], lexicon: WordLexicon): WordWeights {
  const symbols = new Symbols(lexicon.alphabet);
  const clauses = examples
    .map((example) => clauseOf(example, symbols))
    .filter(({ free }) => free.length <= PAD + LONGEST_CLAUSE);
  const names = new Set(
    examples.flatMap(({ names = [] }) => names.map((name) => symbols.keyOf(name))),
  );
  const strings = stringsOf(clauses, lexicon).filter(
    (key) => key.length < 3 || !names.has(key) || lexicon.words.has(key),
  );
  const traits = strings.map((key) => lexicon.traitsOf(key));
  const labelTraitsOf = labelTraits(clauses, strings);

  const named = new Map<string, number>();
  function rowNamed(name: string): number {
    const row = named.get(name) ?? ownRow(strings.length + named.size);
    named.set(name, row);
    return row;
  }
  const traitRows = traits.map((all) => all.map(rowNamed));

  function partsOf(string: number, { fold, convention }: Clause): number[] {
    // Rows that only another convention reads take up what is peculiar to it.
    const peculiar =
      convention === 0
        ? []
        : [strings[string], ...traits[string].filter((trait) => CONVENTIONAL.test(trait))];
    const others = [
      ...labelTraitsOf(string, fold),
      ...peculiar.map((name) => `${convention}:${name}`),
    ];
    return [ownRow(string), ...traitRows[string], ...others.map(rowNamed)];
  }

  let uses: number[] = [];
  const trie = trieOf(
    new Map(strings.map((key, i) => [key, rowValue(ownRow(i), lexicon.classOf(key))])),
  );
  const features = new Features(trie, { add: (cell, weight) => uses.push(cell, weight) });
  const lessons = clauses.map((clause): Lesson => {
    symbols.read(clause.units, 0, clause.units.length);
    uses = [];
    features.extract(symbols);
    const places = new Map<number, number>();
    const sums: number[] = [];
    for (let i = 1; i < uses.length; i += 2) {
      if (uses[i] < HASHED) continue;
      const string = Math.floor((uses[i] - HASHED) / WIDTH);
      if (!places.has(string)) {
        places.set(string, places.size);
        const parts = partsOf(string, clause);
        sums.push(widthOf(strings[string]), parts.length, ...parts);
      }
      uses[i] = ~((places.get(string) ?? 0) * WIDTH + (uses[i] % WIDTH));
    }
    return { ...clause, uses: Int32Array.from(uses), sums: Int32Array.from(sums) };
  });

  const weights = descend(lessons, ownRow(strings.length + named.size));
  const summed = (length: number, ...rows: number[]) =>
    Array.from({ length }, (_, i) =>
      Math.round(SCALE * rows.reduce((sum, row) => sum + (weights[row + i] ?? 0), 0)),
    );
  return {
    patterns: summed(HASHED, 0),
    traits: [...new Set(traits.flat())].map((trait) => [
      trait,
      summed(SYMBOL_ROW.length, rowNamed(trait)),
    ]),
    strings: strings
      .map((key, i): [string, number[]] => [
        key,
        summed(widthOf(key), ownRow(i), ...labelTraitsOf(i).map(rowNamed)),
      ])
      .filter(([, row]) => row.some((weight) => Math.abs(weight) >= NEGLIGIBLE)),
  };
}
