import { mix } from '../../base/arrays/random.ts';
import { readPackaged } from '../../base/packaged.ts';
import { decodeTable } from '../../store/table.ts';

// What three dictionaries say of a text, packed at build time so that loading is one read. Texts are
// folded to Simplified and known by hash alone, so both scripts share every fact.

export interface LexiconTable {
  /** Each UTF-16 unit's Simplified form. */
  fold: Uint16Array;
  /** `TRAITS` numbers for each unit from `FIRST_HAN` on. */
  traits: Uint8Array;
  /**
   * A hash table of `SLOTS` slots and some to spill into, so that a look-up touches memory once.
   * A slot is a text's `checkOf`, or 0 if it is free, and the two halves of its entry.
   */
  slots: Uint16Array;
}

/** An entry's fields, each as its lowest bit and its width. Counts are kept as `levelOf`. */
export const enum Field {
  /** Its frequency as a word in the Taiwanese dictionary, and in jieba's own. */
  Taiwan = 0o00_5,
  Mainland = 0o05_5,
  /** CC-CEDICT has it: 1 as a common word, 2 only as a name. */
  Headword = 0o12_2,
  TaiwanTag = 0o14_4,
  MainlandTag = 0o20_4,
  /** How many longer words hold it, their frequency, and how many of them are headwords. */
  Holders = 0o24_4,
  HolderUse = 0o30_5,
  HeadwordHolders = 0o35_3,
}

/** How often the dictionaries have a character in each role, as `levelOf`. */
export const enum Trait {
  First,
  Inside,
  Last,
  /** Before, and after, another whole word: 副 in 副總統, 會 in 委員會. */
  Prefix,
  Suffix,
  Surname,
  GivenName,
  Transliterated,
  /** Its frequency inside longer words. */
  Bound,
  /** How many nouns it counts, as a classifier. */
  Classifier,
  /** Not a level: its place, from 1, among the characters that most often stand alone, or 0. */
  Rank,
}
export const TRAITS = 11;
export const RANKED = 200;
export const FIRST_HAN = 0x3000;
export const LAST_HAN = 0x9fff;
export const SLOT = 3;
export const SLOTS = 3 << 19;

/** Where the search for a text starts in `slots`. */
export const homeOf = (hash: number): number => SLOT * ((3 * (hash >>> 11)) >> 2);
export const checkOf = (hash: number): number => mix(hash) & 0xffff || 1;

export const fieldOf = (entry: number, field: Field): number =>
  (entry >>> (field >> 3)) & ((1 << (field & 7)) - 1);

/** 0 for none, 1 for one, and 1 more for each doubling. */
export const levelOf = (count: number): number => 32 - Math.clz32(count);

/** The higher of a word's two frequency levels, or 0 if neither dictionary has it. */
export const useOf = (entry: number): number =>
  Math.max(fieldOf(entry, Field.Taiwan), fieldOf(entry, Field.Mainland));

export const isListed = (entry: number): boolean =>
  useOf(entry) + fieldOf(entry, Field.Headword) > 0;

/** Whether everyone knows the word: it is a common headword, or a dictionary saw it 32 times. */
export const isCommonWord = (entry: number): boolean =>
  useOf(entry) >= 6 || fieldOf(entry, Field.Headword) === 1;

/** The Taiwanese tags, as patterns. A tag is numbered from 1 by the first that it matches. */
export const TAIWAN_TAGS = [
  'N$',
  'Vi',
  'Vt',
  'ADV',
  'P$',
  'A$',
  'C',
  'M',
  'Nv',
  'POST',
  'ASP|T',
  '.',
];

export const enum TaiwanTag {
  None,
  Noun,
  Classifier = 8,
  /** No entry of that dictionary, but a classifier and a noun that it counts: 封信. */
  Counted = 13,
}

/** Whether a character mostly stands alone, and is no noun or classifier: 在, 也, 給. */
export function isGrammatical(entry: number): boolean {
  const tag: TaiwanTag = fieldOf(entry, Field.TaiwanTag);
  return (
    fieldOf(entry, Field.Taiwan) >= 14 && tag !== TaiwanTag.Noun && tag !== TaiwanTag.Classifier
  );
}

export const EMPTY_HASH = 0x1b873593;

/** The hash of a text that goes on with `codes[start..end]`. */
export function extendHash(hash: number, codes: Uint16Array, start: number, end: number): number {
  for (let i = start; i < end; i++) hash = mix(hash ^ codes[i]);
  return hash;
}

export class Lexicon {
  constructor(private readonly table: LexiconTable) {}

  /** Characters beyond the common blocks all fold to one that no word has. */
  fold(codePoint: number): number {
    return codePoint < FIRST_HAN || codePoint > LAST_HAN ? FIRST_HAN : this.table.fold[codePoint];
  }

  trait(folded: number, trait: Trait): number {
    return this.table.traits[(folded - FIRST_HAN) * TRAITS + trait];
  }

  /** 0 if the text is unknown. */
  entry(hash: number): number {
    const { slots } = this.table;
    const check = checkOf(hash);
    for (let at = homeOf(hash); slots[at] > 0; at += SLOT)
      if (slots[at] === check) return slots[at + 1] | (slots[at + 2] << 16);
    return 0;
  }

  entryOf(codes: Uint16Array, start: number, end: number): number {
    return this.entry(extendHash(EMPTY_HASH, codes, start, end));
  }

  hashOf(text: string): number {
    const codes = this.codesOf(text);
    return extendHash(EMPTY_HASH, codes, 0, codes.length);
  }

  codesOf(text: string): Uint16Array {
    const codes: number[] = [];
    for (const character of text) codes.push(this.fold(character.codePointAt(0) ?? 0));
    return new Uint16Array(codes);
  }
}

/** Whether the dictionaries have scores of names that start with the character. */
export const isCommonSurname = (lexicon: Lexicon, folded: number): boolean =>
  lexicon.trait(folded, Trait.Surname) >= 7;

export const LEXICON_FILE = 'missplit-lexicon.bin';
let packaged: Lexicon | undefined;

export function detectorLexicon(): Lexicon {
  if (packaged) return packaged;
  const table = decodeTable<LexiconTable>(readPackaged(LEXICON_FILE));
  if (!table) throw new Error(`${LEXICON_FILE} is damaged. Install dapei again.`);
  return (packaged = new Lexicon(table));
}
