import { Rooms } from '../base/arrays/rooms.ts';
import type { LayerShard } from '../corpus/layer.ts';
import { CLAUSE_END, DOCUMENT_END, FIRST_TYPE, STRIDE } from '../corpus/tokens.ts';

/** The right type of every pair, in order of left type and then of the text. */
export interface Rights {
  /** It has one spare place at its end. */
  rights: Uint32Array;
  /** Where each left type's pairs end. CLAUSE_END points at the spare place. */
  ends: Uint32Array;
}

/** All ones if two neighbouring tokens are both words, and otherwise 0, with no branch. */
export const pairMask = (left: number, right: number): number =>
  ((DOCUMENT_END - left) & (DOCUMENT_END - right)) >> 31;

export function gatherRights({ tokens, asLeft }: LayerShard, rooms = new Rooms()): Rights {
  const ends = new Uint32Array(asLeft.length);
  const pairs = startsOf(asLeft, ends);
  const rights = rooms.take('rights', pairs + 1);
  ends[CLAUSE_END] = pairs;
  for (let at = 1; at < tokens.length; at += STRIDE) {
    gatherByLeft(tokens, at, Math.min(tokens.length, at + STRIDE), ends, rights);
  }
  return { rights, ends };
}

function startsOf(asLeft: Uint32Array, starts: Uint32Array): number {
  let pairs = 0;
  for (let type = FIRST_TYPE; type < asLeft.length; pairs += asLeft[type++]) starts[type] = pairs;
  return pairs;
}

/** What is no pair goes to the spare place that CLAUSE_END points at, which spares a branch. */
function gatherByLeft(
  tokens: Uint32Array,
  start: number,
  end: number,
  next: Uint32Array,
  rights: Uint32Array,
): void {
  let left = tokens[start - 1];
  for (let i = start; i < end; i++) {
    const right = tokens[i];
    const paired = pairMask(left, right);
    const at = next[left & paired];
    rights[at] = right;
    next[left & paired] = at - paired;
    left = right;
  }
}
