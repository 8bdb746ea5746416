// What a first cut of the corpus says of the strings that are not established words. It is all whole
// numbers that add up, or bits that join, so neither the sharding nor the order can show in it.

import { withRoom } from '../../base/arrays/columns.ts';
import { hashBytes, mix } from '../../base/arrays/random.ts';
import { Interner } from '../../base/text/interner.ts';
import type { Strings } from '../../base/text/strings.ts';
import type { Cutter } from './cutter.ts';
import { classOf } from './features.ts';
import { NEAR, PAD, SCALE } from './layout.ts';
import { Kind, RARE, type Symbols } from './symbols.ts';
import { childOf, NONE, ROOT, valueAt } from './trie.ts';

const LONGEST = 12;

/** A string's tallies: its uses as a word or nearly one; those as a word; their summed log-odds. */
export const [USES, AS_WORD, ODDS] = [0, 1, 2];
/** A bit for each of 32 hashes of its neighbours, on either side. */
export const [LEFT, RIGHT] = [3, 4];
export const TALLIES = 5;
/** `ODDS` are summed in steps of this much. */
export const STEP = SCALE / 4;

/** The strings are in UTF-16, as they are spelt. */
export interface EvidenceTable extends Strings {
  tallies: Int32Array;
}

export class Evidence {
  private readonly strings = new Interner();
  private tallies = new Int32Array(0);

  get table(): EvidenceTable {
    return {
      ...this.strings.strings,
      tallies: this.tallies.subarray(0, this.strings.size * TALLIES),
    };
  }

  /**
   * Takes note of the clause that the cutter has just cut, or of its last window. Give each distinct
   * clause once, and cut without the user's dictionary, which must not reach text beyond its words.
   */
  note(cutter: Cutter, units: Uint16Array): void {
    const { symbols, lattice } = cutter;
    const { margins } = lattice;
    for (let first = PAD; first < symbols.end - 1; first++) {
      if (margins[first] <= -NEAR) continue;
      for (let past = first + 2; past <= symbols.end && past - first <= LONGEST; past++) {
        if (margins[past - 1] >= NEAR) break;
        const odds = margins[past] > -NEAR ? Math.min(lattice.oddsOf(first, past), NEAR) : -NEAR;
        if (odds > -NEAR && isCandidate(cutter, first, past))
          this.tally(symbols, units, first, past, odds);
      }
    }
  }

  /** Adds a shard's evidence. To bound memory, the strings can be dealt into parts, each added and judged alone. */
  add({ text, offsets, tallies }: EvidenceTable, part = 0, parts = 1): void {
    for (let id = 0; id < offsets.length - 1; id++) {
      if ((hashBytes(text, offsets[id], offsets[id + 1], 0) >>> 0) % parts !== part) continue;
      const at = this.placeOf(text, offsets[id], offsets[id + 1]);
      for (let i = USES; i <= ODDS; i++) this.tallies[at + i] += tallies[id * TALLIES + i];
      for (let i = LEFT; i <= RIGHT; i++) this.tallies[at + i] |= tallies[id * TALLIES + i];
    }
  }

  private tally(
    { codes, kinds, starts }: Symbols,
    units: Uint16Array,
    first: number,
    past: number,
    odds: number,
  ): void {
    const bytes = new Uint8Array(units.buffer, units.byteOffset, units.byteLength);
    const at = this.placeOf(bytes, 2 * starts[first], 2 * starts[past]);
    const { tallies } = this;
    tallies[at + USES]++;
    tallies[at + AS_WORD] += Number(odds > 0);
    tallies[at + ODDS] += Math.round(odds / STEP);
    // A mark is a boundary for certain, so it counts anew with each neighbour on the other side.
    const bitOf = (near: number, far: number) =>
      1 << mix(codes[near] | (kinds[near] <= (Kind.Mark as number) ? codes[far] << 16 : 0));
    tallies[at + LEFT] |= bitOf(first - 1, past);
    tallies[at + RIGHT] |= bitOf(past, first - 1);
  }

  private placeOf(bytes: Uint8Array, start: number, end: number): number {
    this.strings.reserve(1, end - start);
    const at = this.strings.intern(bytes, start, end) * TALLIES;
    this.tallies = withRoom(this.tallies, at + TALLIES);
    return at;
  }
}

/** Han characters, perhaps with a name's dots, that are neither a number with its unit nor an established word. */
function isCandidate(
  { symbols: { codes, kinds }, model: { trie } }: Cutter,
  first: number,
  past: number,
): boolean {
  let [node, numerals] = [ROOT, 0];
  for (let i = first; i < past; i++) {
    const kind: Kind = kinds[i];
    if (kind === Kind.Numeral) numerals++;
    else if (
      kind === Kind.Dot ? i === first || i === past - 1 : kind !== Kind.Han || codes[i] === RARE
    )
      return false;
    if (node !== NONE) node = childOf(trie, node, codes[i]);
  }
  return 2 * numerals < past - first && (node === NONE || classOf(valueAt(trie, node)) === 0);
}
