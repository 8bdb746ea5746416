import type { Jieba } from '@node-rs/jieba';
import { bytesOf, withRoom } from '../base/arrays/columns.ts';
import { readPackaged } from '../base/packaged.ts';
import { Interner } from '../base/text/interner.ts';
import { isHanUnit, Kind, kindOf } from '../chinese/character-kinds.ts';
import type { Script } from '../chinese/dictionary.ts';
import type { TextEntry } from '../input/word-list.ts';
import type { Store } from '../store/store.ts';
import { mendCuts } from './mend-cuts.ts';
import { UnknownWords, type WordShapes } from './unknown-words.ts';
import { listedFolder, readUserDictionary, type UserDictionary } from './user-dictionary.ts';
import { jiebaWith } from './user-jieba.ts';

/** jieba's memory grows with the text it is given, so a longer stretch is cut here first. */
const LONGEST_STRETCH = 4096;
const BATCH = 1 << 13;
const REMEMBERED_BYTES = 32 << 20;
const [NEWLINE, SPACE, GAP] = [0x0a, 0x20, 0x01];

/**
 * Cuts text with jieba. The text falls into stretches, between spaces and punctuation.
 * Each distinct stretch is cut once and remembered, since boilerplate is half of a legal corpus.
 */
export class Segmenter {
  private readonly jieba: Jieba;
  /** The user's words of several characters with a frequency of 0, which are cut up if jieba guesses them. */
  private readonly banned: Set<string>;
  private readonly unknownWords: UnknownWords;
  private readonly foldListed: (text: string) => string;
  /** Stretches as UTF-16, each with a line break, and for each unit whether a token ends before it. */
  private stretches = new Interner();
  private cuts = new Uint8Array(0);
  /** What a batch consists of: a stretch's number, or a negated character to print. */
  private readonly parts = new Int32Array(2 * (BATCH + LONGEST_STRETCH));
  private partCount = 0;
  private readonly tokens = new Uint16Array(4 * (BATCH + LONGEST_STRETCH));
  private codes = new Uint16Array(0);

  constructor(
    script: Script,
    private readonly hmm = false,
    userDictionary: UserDictionary = new Map(),
    fold = false,
  ) {
    this.foldListed = fold ? listedFolder(userDictionary) : (text) => text;
    this.banned = new Set(
      [...userDictionary].flatMap(([word, count]) =>
        count === 0 && [...word].length > 1 ? word : [],
      ),
    );
    this.jieba = jiebaWith(readPackaged(`${script}.txt`), userDictionary, this.banned);
    const shapes = JSON.parse(readPackaged(`${script}-shapes.json`).toString()) as WordShapes;
    this.unknownWords = new UnknownWords(shapes);
  }

  /**
   * The same lines as UTF-8, with a space after each token. Each punctuation mark is a token, and
   * white space between Han characters becomes the token U+0001, which ends a clause.
   */
  segment(text: string): Buffer {
    this.codes = withRoom(this.codes, text.length + 1);
    bytesOf(this.codes).write(text, 'utf16le');
    this.codes[text.length] = NEWLINE;
    const batches: Buffer[] = [];
    for (let at = 0; at < text.length;) {
      if (this.stretches.strings.text.length > REMEMBERED_BYTES) this.stretches = new Interner();
      const known = this.stretches.strings.text.length;
      at = this.split(at, Math.min(text.length, at + BATCH));
      this.cutFrom(known);
      batches.push(Buffer.from(bytesOf(this.print()).toString('utf16le')));
    }
    return Buffer.concat(batches);
  }

  /** Fills `parts` with those that start before `end`, and returns where the last one ends. */
  private split(at: number, end: number): number {
    const { codes, parts, stretches } = this;
    const bytes = new Uint8Array(codes.buffer);
    stretches.reserve(end - at, 4 * (end - at + LONGEST_STRETCH));
    let count = 0;
    while (at < end) {
      const start = at++;
      const kind = kindOf(codes[start]);
      if (kind === Kind.Break) parts[count++] = -NEWLINE;
      else if (kind === Kind.Punctuation) parts[count++] = -(codes[start] || GAP);
      else if (kind === Kind.Space) {
        while (kindOf(codes[at]) === Kind.Space) at++;
        if (start > 0 && isHanUnit(codes, start - 1) && isHanUnit(codes, at)) parts[count++] = -GAP;
      } else {
        while (kindOf(codes[at]) >= Kind.Other && at - start < LONGEST_STRETCH) at++;
        if (codes[at] >> 10 === 0x37 && codes[at - 1] >> 10 === 0x36) at++; // Keeps a surrogate pair whole.
        const next = codes[at];
        codes[at] = NEWLINE;
        parts[count++] = stretches.intern(bytes, 2 * start, 2 * at + 2);
        codes[at] = next;
      }
    }
    this.partCount = count;
    return at;
  }

  /** Cuts the stretches from this byte on, in one call. */
  private cutFrom(start: number): void {
    const text = this.foldListed(bytesOf(this.stretches.strings.text).toString('utf16le', start));
    this.cuts = withRoom(this.cuts, start / 2 + text.length + 1);
    const cuts = this.cuts.subarray(start / 2).fill(0, 0, text.length + 1);
    let end = 0;
    for (const word of this.jieba.cut(text, this.hmm)) cuts[(end += word.length)] = 1;
    mendCuts(text, cuts, this.unknownWords);
    if (this.banned.size > 0) cutBanned(text, cuts, this.banned);
  }

  private print(): Uint16Array {
    const { parts, cuts, tokens } = this;
    const { text, offsets } = this.stretches.strings;
    const codes = new Uint16Array(text.buffer, 0, text.length / 2);
    let size = 0;
    for (let i = 0; i < this.partCount; i++) {
      const part = parts[i];
      if (part < 0) {
        tokens[size++] = -part;
        tokens[size++] = SPACE;
        continue;
      }
      for (let at = offsets[part] >> 1, end = (offsets[part + 1] >> 1) - 1; at < end;) {
        tokens[size++] = codes[at++];
        tokens[size] = SPACE;
        size += cuts[at];
      }
    }
    return tokens.subarray(0, size);
  }
}

function cutBanned(text: string, cuts: Uint8Array, banned: Set<string>): void {
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (!cuts[end]) continue;
    if (end - start > 1 && banned.has(text.slice(start, end)))
      for (const character of text.slice(start, end)) cuts[(start += character.length)] = 1;
    start = end;
  }
}

export interface SegmenterOptions {
  script: Script;
  hmm?: boolean;
  userDictionary?: TextEntry;
}

let latest: { key: string; segmenter: Segmenter } | undefined;

/** Keeps the last segmenter, since a dictionary takes longer to load than a small shard to cut. */
export async function segmenterFor(
  store: Store,
  { script, hmm = false, userDictionary }: SegmenterOptions,
): Promise<Segmenter> {
  const key = JSON.stringify([script, hmm, userDictionary]);
  if (latest?.key !== key) {
    const words = userDictionary && (await readUserDictionary(store, userDictionary));
    latest = { key, segmenter: new Segmenter(script, hmm, words, userDictionary?.fold) };
  }
  return latest.segmenter;
}
