// The cutter reads symbols, and never cuts inside one. A symbol is a folded character, a surrogate
// pair, a run of masks, or a run of letters and digits with the signs that belong in it.

import type { Fold } from '../../chinese/fold.ts';
import { PAD, ROOM, WINDOW } from './layout.ts';

/** An `Edge` ends a clause. It and a `Mark` are always tokens of their own; a `Dot` may be inside a name. */
export const enum Kind {
  Edge,
  Mark,
  Dot,
  Han,
  Numeral,
  Digit,
  Letter,
  Mask,
}

export interface Alphabet {
  fold: Fold;
  /** The kind of each folded unit. */
  kinds: Uint8Array;
}

const code = (character: string) => character.charCodeAt(0);
/** Any character that no dictionary knows, or of private use, or beyond the BMP. */
export const RARE = code('〓');
const [EDGE, NAME_DOT, LATIN, COMMA, COLON, POINT, PERCENT] = [...'\n·a,:.%'].map(code);
/** A number's symbol is this plus its length, up to 5: years and days differ from sums. */
const NUMBER = code('0');
const INSIDE_LATIN = [..."-_'&@"].map(code);
const URL = /^(?:https?:\/\/|www\.)[\w\-.~:/?#@&=+%]*[\w/=]/i;
const LONGEST_URL = 2048;

export class Symbols {
  readonly codes = new Uint16Array(ROOM).fill(EDGE);
  readonly kinds = new Uint8Array(ROOM);
  /** The unit at which each symbol starts, and at `end` the one after the last. */
  readonly starts = new Int32Array(ROOM);
  /** The symbols are those from `PAD` up to here. */
  end = PAD;

  constructor(private readonly alphabet: Alphabet) {}

  /** Reads as many symbols as the window holds. */
  read(units: Uint16Array, start: number, end: number): void {
    const { codes, kinds, starts } = this;
    const { fold, kinds: kindOf } = this.alphabet;
    let [i, at] = [PAD, start];
    for (; at < end && i < PAD + WINDOW; i++) {
      starts[i] = at;
      let symbol = fold[units[at++]];
      let kind: Kind = kindOf[symbol];
      if (symbol >= 0xd800 && symbol < 0xf900) {
        if (symbol < 0xdc00 && at < end && units[at] >> 10 === 0x37) at++;
        symbol = RARE;
      } else if (kind === Kind.Edge) symbol = EDGE;
      else if (kind === Kind.Dot) symbol = NAME_DOT;
      else if (kind === Kind.Mask) while (at < end && fold[units[at]] === symbol) at++;
      else if (kind === Kind.Digit || kind === Kind.Letter) {
        at = this.endOfRun(units, at - 1, end);
        for (let j = starts[i]; j < at; j++)
          if (this.kindAt(units, j, end) === Kind.Letter) kind = Kind.Letter;
        symbol = kind === Kind.Letter ? LATIN : NUMBER + Math.min(at - starts[i], 5);
      }
      codes[i] = symbol;
      kinds[i] = kind;
    }
    starts[(this.end = i)] = at;
    for (let j = i; j < i + PAD; j++) {
      codes[j] = EDGE;
      kinds[j] = Kind.Edge;
    }
  }

  /** The symbols from one place to another, as a key of a trie. */
  key(from = PAD, to = this.end): string {
    let key = '';
    for (let i = from; i < to; i++) key += String.fromCharCode(this.codes[i]);
    return key;
  }

  keyOf(word: string): string {
    this.read(unitsOf(word), 0, word.length);
    return this.key();
  }

  private kindAt(units: Uint16Array, at: number, end: number): Kind {
    return at < end ? this.alphabet.kinds[this.alphabet.fold[units[at]]] : Kind.Edge;
  }

  private endOfRun(units: Uint16Array, start: number, end: number): number {
    for (let at = start + 1; at < end; at++) {
      const kind = this.kindAt(units, at, end);
      if (kind === Kind.Digit || kind === Kind.Letter) continue;
      const sign = this.alphabet.fold[units[at]];
      if (sign > 0x7f) return at;
      if (at - start <= 5 && (sign === COLON || sign === POINT)) {
        const url = this.urlLength(units, start, end);
        if (url > 0) return start + url;
      }
      if (sign === PERCENT && this.kindAt(units, at - 1, end) === Kind.Digit) return at + 1;
      if (!this.joins(units, at, end)) return at;
    }
    return end;
  }

  private urlLength(units: Uint16Array, start: number, end: number): number {
    if (!'hw'.includes(String.fromCharCode(units[start] | 0x20))) return 0;
    const text = (length: number) =>
      String.fromCharCode(...units.subarray(start, Math.min(end, start + length)));
    return URL.test(text(12)) ? (URL.exec(text(LONGEST_URL))?.[0].length ?? 0) : 0;
  }

  /** Whether the sign after a letter or digit is inside a token: 3.5, 1,200, 10:30, AB-12. */
  private joins(units: Uint16Array, at: number, end: number): boolean {
    const isDigit = (offset: number) => this.kindAt(units, at + offset, end) === Kind.Digit;
    if (!isDigit(1) && this.kindAt(units, at + 1, end) !== Kind.Letter) return false;
    const sign = this.alphabet.fold[units[at]];
    if (!isDigit(-1)) return sign === POINT || INSIDE_LATIN.includes(sign);
    if (!isDigit(1)) return INSIDE_LATIN.includes(sign);
    if (units[at] === COMMA) return isDigit(2) && isDigit(3) && !isDigit(4);
    return sign === POINT || units[at] === COLON;
  }
}

/** Whether a rule puts a cut before this symbol: beside a mark, or between a dot and anything but a name's character. */
export function isForced(kinds: Uint8Array, i: number): boolean {
  const left: Kind = kinds[i - 1];
  const right: Kind = kinds[i];
  if (left > Kind.Dot && right > Kind.Dot) return false;
  const other: Kind = left === Kind.Dot ? right : right === Kind.Dot ? left : Kind.Mark;
  return other !== Kind.Han && other !== Kind.Numeral && other !== Kind.Letter;
}

export const unitsOf = (text: string): Uint16Array => {
  const units = new Uint16Array(text.length);
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return units;
};
