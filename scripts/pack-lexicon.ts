import { identity } from '../shared/base/arrays/columns.ts';
import { PairIndex } from '../shared/counts/pair-index.ts';
import {
  checkOf,
  homeOf,
  SLOT,
  SLOTS,
  EMPTY_HASH,
  extendHash,
  Field,
  fieldOf,
  FIRST_HAN,
  LAST_HAN,
  levelOf,
  RANKED,
  TAIWAN_TAGS,
  TaiwanTag,
  Trait,
  TRAITS,
  type LexiconTable,
} from '../shared/products/missplits/lexicon.ts';
import type { CedictEntry } from './published-dictionaries.ts';

/** Tags are numbered from 1 by the first pattern that they match. */
const MAINLAND_TAGS = 'nrt nr ns nz|nt|j n v a|b|z$ d m q r p|c f|s|t u|y|e|o i|l'.split(' ');
const [FOREIGN_NAME, PERSON] = [1, 2];
const PLAIN_HAN = /^[\u3007\u3400-\u9fff]+$/;
const MOST_TEXTS = SLOTS;
const SPILL = 1000;

function tagReader(patterns: string[]): (tag: string) => number {
  const known: Record<string, number> = {};
  return (tag) => (known[tag] ??= 1 + patterns.findIndex((p) => new RegExp(`^(${p})`).test(tag)));
}

/** Each character's commonest Simplified form in CC-CEDICT. */
function foldOf(cedict: CedictEntry[]): Uint16Array {
  const fold = Uint16Array.from(identity(LAST_HAN + 1));
  const seen = new Map<number, number>();
  const best = new Uint32Array(LAST_HAN + 1);
  for (const { traditional, simplified } of cedict) {
    if (!PLAIN_HAN.test(traditional + simplified)) continue;
    for (let i = 0; i < Math.min(traditional.length, simplified.length); i++) {
      const [from, to] = [traditional.charCodeAt(i), simplified.charCodeAt(i)];
      const count = (seen.get((from << 16) | to) ?? 0) + 1;
      seen.set((from << 16) | to, count);
      if (count > best[from]) [best[from], fold[from]] = [count, to];
    }
  }
  return fold;
}

/** The characters that an entry's senses name as its classifiers: "CL:個|个[ge4],封[feng1]". */
const classifiersIn = (senses: string[]) =>
  senses
    .filter((sense) => sense.includes('CL:'))
    .flatMap((sense) => [...sense.matchAll(/[:,|]([\u4e00-\u9fff])\[/g)])
    .map(([, character]) => character.charCodeAt(0));

/** Gathers the facts of every word, and of every two or three characters inside a longer word. */
class Packer {
  private readonly texts = new PairIndex();
  private readonly fields = new Map<Field, Uint32Array>();
  private readonly traits = new Uint32Array((LAST_HAN + 1 - FIRST_HAN) * TRAITS);
  private readonly words = new Map<number, Uint16Array>();

  constructor(private readonly fold: Uint16Array) {}

  private column(field: Field): Uint32Array {
    const column = this.fields.get(field) ?? new Uint32Array(MOST_TEXTS);
    this.fields.set(field, column);
    return column;
  }

  private idOf(word: string): number {
    const codes = new Uint16Array(word.length);
    for (let i = 0; i < word.length; i++) codes[i] = this.fold[word.charCodeAt(i)];
    const id = this.texts.add(extendHash(EMPTY_HASH, codes, 0, codes.length), 0);
    this.words.set(id, codes);
    return id;
  }

  addDictionary(text: string, field: Field, tagField: Field, patterns: string[]): void {
    const [counts, tags, tagOf] = [this.column(field), this.column(tagField), tagReader(patterns)];
    for (const [, word, frequency, tag] of text.matchAll(/^(\S+) (\d+) ?(\S*)/gm)) {
      if (!PLAIN_HAN.test(word)) continue;
      const id = this.idOf(word);
      if (Number(frequency) > counts[id]) tags[id] = tagOf(tag);
      counts[id] += Number(frequency);
    }
  }

  addHeadwords(cedict: CedictEntry[]): void {
    const kinds = this.column(Field.Headword);
    for (const { traditional, simplified, pinyin, english } of cedict) {
      for (const classifier of classifiersIn(english))
        this.traits[(this.fold[classifier] - FIRST_HAN) * TRAITS + Trait.Classifier]++;
      for (const word of [traditional, simplified].filter((form) => PLAIN_HAN.test(form))) {
        const id = this.idOf(word);
        kinds[id] = kinds[id] !== 1 && /^[A-Z]/.test(pinyin) ? 2 : 1;
      }
    }
  }

  addParts(): void {
    const [taiwan, mainland, tags, headwords, holders, holderUse, headwordHolders] = [
      ...[Field.Taiwan, Field.Mainland, Field.MainlandTag, Field.Headword],
      ...[Field.Holders, Field.HolderUse, Field.HeadwordHolders],
    ].map((field) => this.column(field));
    const alone: [code: number, use: number][] = [];
    for (const [id, codes] of this.words) {
      const use = 2 * taiwan[id] + mainland[id]; // Evens out the sizes of the two sources.
      if (codes.length === 1) alone.push([codes[0], use]);
      else this.addTraits(codes, use, tags[id], headwords[id] === 2);
      for (let length = 2; length <= Math.min(3, codes.length - 1); length++) {
        for (let end = length; end <= codes.length; end++) {
          const part = this.texts.add(extendHash(EMPTY_HASH, codes, end - length, end), 0);
          holders[part]++;
          holderUse[part] += use;
          headwordHolders[part] += Math.sign(headwords[id]);
        }
      }
    }
    this.traits.set(this.traits.map(levelOf));
    for (const [i, [code]] of alone
      .sort((a, b) => b[1] - a[1])
      .slice(0, RANKED)
      .entries())
      this.traits[(code - FIRST_HAN) * TRAITS + Trait.Rank] = i + 1;
  }

  private addTraits(codes: Uint16Array, use: number, tag: number, isName: boolean): void {
    const last = codes.length - 1;
    const add = (i: number, trait: Trait, count = 1) =>
      (this.traits[(codes[i] - FIRST_HAN) * TRAITS + trait] += count);
    const isHeadword = (start: number, end: number) =>
      this.column(Field.Headword)[this.texts.find(extendHash(EMPTY_HASH, codes, start, end), 0)];
    for (let i = 0; i <= last; i++) {
      add(i, i === 0 ? Trait.First : i < last ? Trait.Inside : Trait.Last);
      add(i, Trait.Bound, use);
      if (tag === FOREIGN_NAME || (isName && last > 3)) add(i, Trait.Transliterated);
      else if (tag === PERSON && last === 2) add(i, i === 0 ? Trait.Surname : Trait.GivenName);
    }
    if (last > 1 && isHeadword(1, last + 1)) add(0, Trait.Prefix);
    if (last > 1 && isHeadword(0, last)) add(last, Trait.Suffix);
  }

  /** jieba's dictionary lists many of these as words. */
  addCountedNouns(cedict: CedictEntry[]): void {
    const [tags, headwords] = [this.column(Field.TaiwanTag), this.column(Field.Headword)];
    for (const { traditional: noun, english } of cedict) {
      if (noun.length > 1 || !PLAIN_HAN.test(noun)) continue;
      for (const classifier of classifiersIn(english)) {
        const id = this.idOf(String.fromCharCode(classifier) + noun);
        if (headwords[id] === 0) tags[id] ||= TaiwanTag.Counted;
      }
    }
  }

  pack(): LexiconTable {
    const { size, firsts: hashes } = this.texts;
    const packed = new Uint32Array(size);
    for (const [field, column] of this.fields) {
      const isCount = ![Field.Headword, Field.TaiwanTag, Field.MainlandTag].includes(field);
      for (let id = 0; id < size; id++) {
        const value = isCount ? levelOf(column[id]) : column[id];
        packed[id] |= Math.min(value, fieldOf(-1, field)) << (field >> 3);
      }
    }
    const slots = new Uint16Array(SLOT * (SLOTS + SPILL));
    for (let id = 0; id < size; id++) {
      let at = homeOf(hashes[id]);
      while (slots[at] > 0) at += SLOT;
      slots.set([checkOf(hashes[id]), packed[id], packed[id] >>> 16], at);
    }
    return { fold: this.fold, traits: Uint8Array.from(this.traits), slots };
  }
}

export function packLexicon(taiwan: string, mainland: string, cedict: CedictEntry[]): LexiconTable {
  const packer = new Packer(foldOf(cedict));
  packer.addDictionary(taiwan, Field.Taiwan, Field.TaiwanTag, TAIWAN_TAGS);
  packer.addDictionary(mainland, Field.Mainland, Field.MainlandTag, MAINLAND_TAGS);
  packer.addHeadwords(cedict);
  packer.addParts();
  packer.addCountedNouns(cedict);
  return packer.pack();
}
