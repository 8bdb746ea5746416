import type { Chooser } from './chooser.ts';
import { compileFeatures, type Features } from './features.ts';
import { PUNCTUATION, relationNumber, tagSet } from './grammar.ts';
import { LANDMARKS, type Tagger } from './tagger.ts';
import { PROFILE } from './word-profiles.ts';

/** In the order that `describe` writes them. */
const OF_A_WORD = 'word tag tags narrow broad last has case before after'.split(' ');
/**
 * `top`, `under` and `deep` are the stack's first words, and `next` and `then` the two to be read.
 * `back` and `forth` are distances from the top, and `sequel` is the tags of the two after `next`.
 */
const CLUES = [
  ...['under', 'top', 'next'].flatMap((word) => OF_A_WORD.map((clue) => `${word}.${clue}`)),
  ...'deep.tag then.tag then.broad back forth ahead ahead2 sequel'.split(' '),
];

const NAMES = [
  'top.word',
  'top.narrow next.tag',
  'next.word top.tag',
  'next.last top.tag next.tag',
  'next.narrow top.tag',
  'under.narrow top.tag',
  'under.last under.tag top.tag',
  'top.word next.word',
  'under.word top.word',
  'top.broad next.broad',
  'under.broad top.broad',
  'top.tags next.tags',
  'top.tag next.tag then.tag next.after',
  'deep.tag under.tag top.tag next.tag',
  'under.tags under.has top.tag top.has',
  'under.word under.has',
  'top.word top.has',
  'top.tag next.tag next.before next.has',
  'under.tag top.tag top.before next.before',
  'top.tag top.after next.tag forth',
  'under.tag under.after top.tag back',
  'top.case next.word',
  'top.tag next.tag ahead',
  'under.tag top.tag next.tag ahead2',
  'then.broad top.tag next.tag',
  'top.tag top.has next.before next.tag',
  'next.word next.has top.tag',
  'under.broad top.tag next.tag next.before',
  'top.tag next.tag sequel',
  'under.before under.tag top.tag next.tag',
];

export const linkerFeatures = (): Features =>
  compileFeatures(CLUES, NAMES, { rowBits: 17, choices: 16 });

/** Reads the next word, or takes the top one off the stack: unlinked, or linked as `MOVES` says. */
export const READ = 0;
export const DROP = 1;
/** The relation that each move makes. Those from `FIRST_BACK` on link to the word under the top. */
export const MOVES = Uint8Array.from('--masqpbuojkcbqa', relationNumber);
export const FIRST_BACK = 9;

/** These words have no links, and are never on the stack. */
export const PASSED = tagSet('EYXCBLWIS');
const CASE = relationNumber('p');

/**
 * Links a tagged clause by arc-hybrid moves (Kuhlmann and others, 2011), with one more that leaves
 * a word unlinked. A word gets its head as it leaves the stack, from a word that has not left it,
 * so links neither cross nor go in a circle, and a word costs two moves at most.
 * The arrays have an entry for each word, and are valid until the next call.
 */
export class Linker {
  /** The index of each word's head, or -1. */
  heads = new Int32Array(0);
  relations = new Uint8Array(0);
  /** How far each link's score was ahead of the next-best move's. */
  margins = new Uint16Array(0);
  stack = new Int32Array(0);
  depth = 0;
  /** A bit for the relation of each of its dependents so far. */
  private has = new Int32Array(0);
  /** The key of its preposition. */
  private cases = new Int32Array(0);
  /** The key or tag of the unlinked word before the phrase that it heads so far, past any marks. */
  private before = new Int32Array(0);
  /** The next word that is not passed over. */
  private following = new Int32Array(0);
  /** The tags of the next three landmarks. */
  private ahead = new Int32Array(0);
  private readonly clues = new Int32Array(CLUES.length);

  constructor(
    private readonly words: Tagger,
    private readonly chooser: Chooser,
  ) {}

  /** Links the clause that the tagger has just tagged. */
  link(): void {
    let next = this.prepare();
    const { count, keys, tags } = this.words;
    const { stack, chooser, before } = this;
    this.depth = 0;
    while (next < count || this.depth > 1) {
      let move = READ;
      if (this.depth > 0) {
        this.gather(next);
        move = chooser.choose(this.clues, this.depth > 1 ? MOVES.length : FIRST_BACK, next);
      }
      if (move === READ && next < count) {
        stack[this.depth++] = next;
        next = this.following[next];
        continue;
      }
      const top = stack[--this.depth];
      const head = move >= FIRST_BACK ? stack[this.depth - 1] : next;
      if (move <= DROP || head === count) {
        before[next] ||= before[top] || tags[top];
        continue;
      }
      this.heads[top] = head;
      this.relations[top] = MOVES[move];
      this.margins[top] = chooser.margin;
      this.has[head] |= 1 << MOVES[move];
      if (MOVES[move] === CASE) this.cases[head] = keys[top];
      if (head === next) before[next] = before[top];
    }
  }

  /** Returns the first word that is not passed over. */
  private prepare(): number {
    const { count, tags, keys } = this.words;
    if (count >= this.heads.length) this.grow(2 * count + 64);
    let following = count;
    let landmarks = 0;
    for (let at = count; at >= 0; at--) {
      this.heads[at] = -1;
      this.relations[at] = this.margins[at] = this.has[at] = this.cases[at] = this.before[at] = 0;
      this.following[at] = following;
      this.ahead[at] = landmarks;
      const tag = tags[at];
      if (!((PASSED >> tag) & 1)) following = at;
      else if (at + 1 === following || tags[at + 1] === PUNCTUATION)
        this.before[following] = keys[at];
      if ((LANDMARKS >> tag) & 1 && (landmarks & 31) !== tag)
        landmarks = ((landmarks << 5) | tag) & 0x7fff;
    }
    return following;
  }

  private gather(next: number): void {
    const { clues, stack, depth } = this;
    const { tags, profileAt, known } = this.words;
    const top = stack[depth - 1];
    const under = depth > 1 ? stack[depth - 2] : -1;
    const then = this.following[next];
    if (under < 0) for (let i = 0; i < OF_A_WORD.length; i++) clues[i] = 0;
    else this.describe(under, 0);
    this.describe(top, OF_A_WORD.length);
    let i = this.describe(next, 2 * OF_A_WORD.length);
    clues[i++] = depth > 2 ? tags[stack[depth - 3]] : 0;
    clues[i++] = tags[then];
    clues[i++] = known.profiles[profileAt[then] + PROFILE.broad];
    clues[i++] = under < 0 ? 0 : Math.clz32(top - under);
    clues[i++] = Math.clz32(next - top);
    clues[i++] = this.ahead[next];
    clues[i++] = this.ahead[next] & 0x3ff;
    clues[i] = (tags[then] << 5) | tags[this.following[then]];
  }

  private describe(at: number, i: number): number {
    const { clues } = this;
    const { keys, tags, doubts, profileAt, lasts, known, count } = this.words;
    clues[i++] = keys[at];
    clues[i++] = tags[at];
    clues[i++] = (tags[at] << 5) | doubts[at];
    clues[i++] = known.profiles[profileAt[at] + PROFILE.narrow];
    clues[i++] = (known.profiles[profileAt[at] + PROFILE.broad] << 5) | tags[at];
    clues[i++] = lasts[at];
    clues[i++] = this.has[at];
    clues[i++] = this.cases[at];
    clues[i++] = this.before[at];
    clues[i++] = at < count && (PASSED >> tags[at + 1]) & 1 ? keys[at + 1] : 0;
    return i;
  }

  private grow(room: number): void {
    this.heads = new Int32Array(room);
    this.relations = new Uint8Array(room);
    this.margins = new Uint16Array(room);
    this.stack = new Int32Array(room);
    this.has = new Int32Array(room);
    this.cases = new Int32Array(room);
    this.before = new Int32Array(room);
    this.following = new Int32Array(room);
    this.ahead = new Int32Array(room);
  }
}
