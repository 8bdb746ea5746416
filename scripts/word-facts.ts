import { writeFileSync } from 'node:fs';
import { sum } from '../shared/base/arrays/columns.ts';
import { isHan } from '../shared/chinese/characters.ts';
import { learnNameShapes, NameShape } from '../shared/products/glossary/name-shape.ts';
import { LONGEST_NOUN } from '../shared/products/glossary/word-classes.ts';
import {
  encodeFacts,
  FACTS_FILE,
  type Facts,
  type WordClass,
} from '../shared/products/glossary/word-facts.ts';
import { CLOSED_CLASSES } from './closed-classes.ts';
import { JIEBA_DICTIONARIES, readCedict, type CedictEntry } from './published-dictionaries.ts';

/** The tags of jieba-zh-tw, then jieba's own. Any other tag is a noun's. */
const TAGS: [RegExp, WordClass][] = [
  [/^(P|C|T|ASP|DM|[pcryeo]|u.*)$/, 'function'],
  [/^(ADV|d.?)$/, 'adverb'],
  [/^(M|POST|[fmq].?)$/, 'bound'],
  [/^(Vt|v|vg|vd)$/, 'verb'],
  [/^(Vi|A|[abz]|ad|ag)$/, 'modifier'],
  [/^(ns|nt)$/, 'proper'],
];
const LIFE = /\((c\. ?)?\d{3,4}( BC)?-[^)]*\)|\b(surname|name) [A-Z]/;
const NOT_A_LIFE =
  /dynasty|period|war\b|reign name|era\b|kingdom|republic|state|movement|revolution/i;

const formsOf = (entry: CedictEntry) => [entry.traditional, entry.simplified];
const isCapital = (entry: CedictEntry) => /^[A-Z]/.test(entry.pinyin);

const tagsOf = (dictionary: string) =>
  [...dictionary.matchAll(/^(\S+) (\d+) (\S+)/gm)]
    .map(([, word, count, tag]) => ({ word, count: Number(count), tag }))
    .filter(({ word }) => isHan(word));

type Tagged = ReturnType<typeof tagsOf>;

/** Derives word classes, general rates and the shapes of names, in both scripts, for the glossary. */
export function writeWordFacts(folder: string): void {
  const sources = readSources();
  const { taiwan, simplified, mainland, defined } = sources;
  const [classes, rates] = [classesOf(sources), ratesOf([taiwan, simplified, mainland])];
  const words = new Map<string, Facts>();
  for (const word of new Set([...classes.keys(), ...rates.keys()])) {
    const [wordClass = 'unknown', rate = 0] = [classes.get(word), rates.get(word)];
    const assumed = word.length > LONGEST_NOUN ? ['unknown', 'noun'] : ['unknown'];
    const tellsNothing = rate <= 1 && assumed.includes(wordClass);
    if (isHan(word) && (defined.has(word) || !tellsNothing))
      words.set(word, { wordClass, rate, defined: defined.has(word) });
  }
  writeFileSync(`${folder}/${FACTS_FILE}`, encodeFacts(words, namesOf(sources)));
}

function readSources() {
  const cedict = readCedict();
  const wordsWhere = (test: (entry: CedictEntry) => boolean) =>
    new Set(cedict.filter(test).flatMap(formsOf));
  const surnames = wordsWhere(({ english }) => /surname [A-Z]/.test(english.join()));
  const common = wordsWhere((entry) => !isCapital(entry));
  const people = wordsWhere((entry) => isPerson(entry, surnames));
  const proper = [...wordsWhere(isCapital)];
  const defined = new Set([...common, ...proper.filter((word) => !people.has(word))]);

  const taiwan = tagsOf(JIEBA_DICTIONARIES.taiwan());
  const simplify = simplifier(cedict);
  const simplified = taiwan.map((row) => ({ ...row, word: simplify(row.word) }));
  const mainland = tagsOf(JIEBA_DICTIONARIES.bothScripts());
  return { surnames, common, people, proper, defined, taiwan, simplified, mainland, simplify };
}
type Sources = ReturnType<typeof readSources>;

const wordsTagged = (rows: Tagged, pattern: RegExp) =>
  rows.filter(({ tag }) => pattern.test(tag)).map(({ word }) => word);

function namesOf({ surnames, common, defined, taiwan, mainland, simplify }: Sources) {
  const mayBeName = (word: string) =>
    word.length === 3 && surnames.has(word[0]) && !defined.has(word);
  const ordinary = [...common].filter((word) => word.length > 1 && isHan(word));
  const tagged = wordsTagged(mainland, /^nr/).filter(mayBeName);
  // The Taiwanese dictionary does not tag its names, so the mainland's pick them out.
  const first = new NameShape(learnNameShapes(surnames, tagged, ordinary));
  const local = wordsTagged(taiwan, /^N/).filter(
    (word) => mayBeName(word) && first.margin(word) >= 0,
  );
  return learnNameShapes(surnames, [...tagged, ...local, ...local.map(simplify)], ordinary);
}

/** Later sources overrule earlier ones. jieba tags as names many words that are none. */
function classesOf({ common, people, proper, taiwan, simplified, mainland, simplify }: Sources) {
  const classes = new Map<string, WordClass>();
  for (const word of common) classes.set(word, 'noun');
  for (const { word, tag } of [...mainland, ...simplified, ...taiwan]) {
    if (!tag.startsWith('nr'))
      classes.set(word, TAGS.find(([pattern]) => pattern.test(tag))?.[1] ?? 'noun');
  }
  for (const word of [...proper, ...wordsTagged(mainland, /^(ns|nrt)$/)]) {
    if (word.length > 1 && !common.has(word))
      classes.set(word, people.has(word) ? 'person' : 'proper');
  }
  for (const [name, words] of Object.entries(CLOSED_CLASSES) as [WordClass, string][]) {
    for (const word of words.trim().split(/\s+/)) classes.set(word, name).set(simplify(word), name);
  }
  return classes;
}

/** A word's highest rate in any dictionary, since each lacks some everyday words. */
function ratesOf(dictionaries: Tagged[]): Map<string, number> {
  const rates = new Map<string, number>();
  for (const rows of dictionaries) {
    const total = sum(rows.map(({ count }) => count));
    for (const { word, count } of rows)
      rates.set(word, Math.max(rates.get(word) ?? 0, Math.round((1e7 * count) / total)));
  }
  return rates;
}

/** CC-CEDICT gives a person's years, or spells the name as a surname and a given name. */
function isPerson(entry: CedictEntry, surnames: Set<string>): boolean {
  const { traditional: word, pinyin, english } = entry;
  if (!isCapital(entry) || word.length < 2) return false;
  if (surnames.has(word[0]) && /^[A-Z]\S+ [A-Z]\S+ [a-z]\S+$/.test(pinyin)) return true;
  return english.some((sense) => LIFE.test(sense) && !NOT_A_LIFE.test(sense.split(/[,(]/)[0]));
}

function simplifier(cedict: CedictEntry[]): (word: string) => string {
  const simple = new Map<string, string>();
  for (const { traditional, simplified } of cedict) {
    if (traditional.length === 1 && traditional !== simplified) simple.set(traditional, simplified);
  }
  return (word) => [...word].map((character) => simple.get(character) ?? character).join('');
}
