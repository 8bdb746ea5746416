// Packs what the dictionaries and the trainer know of each word into the tables of a syntax model.

import {
  PROFILE,
  slotOf,
  UNIT,
  wordKey,
  type WordProfiles,
} from '../shared/analysis/word-profiles.ts';
import { unitsOf } from '../shared/analysis/words/symbols.ts';
import { foldText, type Fold } from '../shared/chinese/fold.ts';
import { NUMERALS } from '../shared/chinese/numerals.ts';
import { JIEBA_DICTIONARIES, readCedict } from './published-dictionaries.ts';

/** Profiles by their words' keys, so that no weights file spells out a name from a corpus. */
export type Profiles = Map<number, number[]>;

const LONGEST = 4;
const SURNAME = /^surname /;
const SENSES = [/^to /, /^CL:|\(CL:/, /^classifier/, SURNAME, /^\w+ly$/, /\(idiom\)/, /\(\d{3,4}-/];
/** With the first surrogates of the planes of Han and of private use, but not those of emoji. */
const CHINESE = /[\p{sc=Han}\p{Co}\ud840-\ud8bf\udb80-\udbff]/u;
const KINDS = [new RegExp(`[○${NUMERALS}]`), /\p{N}/u, CHINESE, /\p{L}/u];

export function profileIn(profiles: Profiles, word: string): number[] {
  const key = wordKey(unitsOf(word), 0, word.length);
  let profile = profiles.get(key);
  if (!profile) profiles.set(key, (profile = Array<number>(PROFILE.size).fill(0)));
  return profile;
}

/** The short words of a dictionary in jieba's format. Where two fold to one, the commoner comes last. */
const entriesOf = (dictionary: string, fold: Fold) =>
  dictionary
    .split('\n')
    .map((line) => line.trim().split(' '))
    .filter(([word, , tag]) => tag && word.length <= LONGEST)
    .map(([word, count, tag]) => ({ word: foldText(fold, word), count: Number(count), tag }))
    .sort((a, b) => a.count - b.count);

type Entries = ReturnType<typeof entriesOf>;

function profileUnits(entries: Entries): Uint8Array {
  const table = new Uint8Array(UNIT.size << 16);
  for (let unit = 0; unit < 1 << 16; unit++) {
    const kind = KINDS.findIndex((pattern) => pattern.test(String.fromCharCode(unit)));
    if (kind >= 0) table[unit * UNIT.size + UNIT.kind] = 1 << kind;
  }
  const classes = [/^nr$/, /^nr/, /^n[stz]/, /^n/, /^v/, /^[abz]/, /^d/, /^[mqt]/, /./];
  const [starting, ending] = [0, 1].map(() => new Map<number, number[]>());
  for (const { word, tag } of entries.filter((entry) => entry.word.length > 1)) {
    const found = classes.findIndex((pattern) => pattern.test(tag));
    for (const [tallies, at] of [
      [starting, 0],
      [ending, word.length - 1],
    ] as const) {
      const tally = tallies.get(word.charCodeAt(at)) ?? classes.map(() => 0);
      tally[found]++;
      tallies.set(word.charCodeAt(at), tally);
    }
  }
  for (const [tallies, field, shift] of [
    [starting, UNIT.starts, 4],
    [ending, UNIT.ends, 0],
  ] as const)
    for (const [unit, tally] of tallies) {
      const total = tally.reduce((a, b) => a + b, 2);
      const most = Math.max(...tally);
      table[unit * UNIT.size + field] = 1 + 2 * tally.indexOf(most) + Number(2 * most > total);
      table[unit * UNIT.size + UNIT.naming] |= (1 + Math.floor((5 * tally[0]) / total)) << shift;
    }
  return table;
}

export interface Listed {
  words: Profiles;
  unitProfiles: Uint8Array;
}

export function readListed(fold: Fold): Listed {
  const words: Profiles = new Map();
  const mainland = entriesOf(JIEBA_DICTIONARIES.mainland(), fold);
  // The words that it counted once are mostly scraps.
  const taiwan = entriesOf(JIEBA_DICTIONARIES.taiwan(), fold).filter(({ count }) => count > 1);
  for (const [entries, field] of [
    [mainland, PROFILE.mainland],
    [taiwan, PROFILE.taiwan],
  ] as const) {
    const tags = [...new Set(entries.map(({ tag }) => tag))].sort();
    for (const { word, tag } of entries) profileIn(words, word)[field] = 1 + tags.indexOf(tag);
  }
  const unitProfiles = profileUnits(mainland);
  for (const { traditional, pinyin, english } of readCedict()) {
    const word = foldText(fold, traditional);
    if (word.length === 1 && english.some((sense) => SURNAME.test(sense)))
      unitProfiles[word.charCodeAt(0) * UNIT.size + UNIT.naming] |= 0x80;
    const profile = profileIn(words, word);
    profile[PROFILE.senses] |= SENSES.reduce(
      (bits, hint, i) => bits | (Number(english.some((sense) => hint.test(sense))) << (i + 1)),
      Number(/^[A-Z]/.test(pinyin)),
    );
  }
  return { words, unitProfiles };
}

/** `learned` has the first bytes of some words' profiles, which no dictionary gives. */
export function packProfiles({ words, unitProfiles }: Listed, learned: Profiles): WordProfiles {
  const slots = new Int32Array(2 << (32 - Math.clz32(1.5 * (words.size + learned.size))));
  const blank = Array<number>(PROFILE.size).fill(0);
  const profiles = [...blank];
  const starts = new Map([[String.fromCharCode(...blank), 0]]);
  // The learned words are the common ones, so they go first and are found at the first try.
  for (const key of [...learned.keys(), ...words.keys()]) {
    const slot = slotOf(slots, key);
    if (slots[slot + 1] !== 0) continue;
    const more = learned.get(key) ?? blank;
    const profile = (words.get(key) ?? blank).map((byte, i) => byte | more[i]);
    const name = String.fromCharCode(...profile);
    if (!starts.has(name)) starts.set(name, profiles.push(...profile) - PROFILE.size);
    slots[slot] = key;
    slots[slot + 1] = starts.get(name) ?? 0;
  }
  return { slots, profiles: Uint8Array.from(profiles), unitProfiles };
}
