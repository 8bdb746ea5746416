import { withRoom } from '../../base/arrays/columns.ts';
import { Interner } from '../../base/text/interner.ts';
import { StringsBuilder, type Strings } from '../../base/text/strings.ts';
import { isHanAt, isHanBefore } from '../../chinese/characters.ts';
import type { LayerShard } from '../../corpus/layer.ts';
import { FIRST_TYPE } from '../../corpus/tokens.ts';
import { PairIndex } from '../../counts/pair-index.ts';

/** The pairs that merge in one round. */
export interface MergeRules {
  left: Uint32Array;
  right: Uint32Array;
  score: Float64Array;
}

/**
 * How each type came to be. A merged type stands for one run of earlier types, so all its
 * occurrences share these; the same text made another way is another type of the same unit.
 */
export interface Origins {
  /** The round that made it, or 0 for a word as read. */
  rounds: Uint8Array;
  /** The weakest boundary removed in that round. */
  scores: Float64Array;
}

export interface MergedShard {
  tokens: Uint32Array;
  strings: Strings;
  origins: Origins;
}

type Stream = Pick<LayerShard, 'tokens' | 'words'>;

const SPACE = Uint8Array.of(0x20);

/** Removes every boundary that has a rule, so that a run of strong pairs becomes one unit. */
export function mergeUnits(
  shard: Stream,
  types: Strings & Partial<Origins>,
  rules: MergeRules,
  round: number,
): MergedShard {
  const merger = new Merger(shard, types, rules, round);
  const tokens = merger.merge();
  const { size } = merger.strings;
  const origins = {
    rounds: merger.rounds.subarray(0, size),
    scores: merger.scores.subarray(0, size),
  };
  return { tokens, strings: merger.strings.finish(), origins };
}

const [STARTS_RULE, ENDS_RULE] = [1, 2];

/** Earlier types keep their numbers, so that most tokens are only copied. New ones come after. */
class Merger {
  readonly strings: StringsBuilder;
  rounds: Uint8Array;
  scores: Float64Array;
  private readonly finder: PairIndex;
  private readonly runs = new Interner();
  private readonly firstNew: number;

  constructor(
    private readonly shard: Stream,
    private readonly types: Strings & Partial<Origins>,
    private readonly rules: MergeRules,
    private readonly round: number,
  ) {
    this.finder = PairIndex.of(rules);
    this.strings = new StringsBuilder(types);
    this.firstNew = this.strings.size;
    this.rounds = types.rounds ?? new Uint8Array(this.firstNew);
    this.scores = types.scores ?? new Float64Array(this.firstNew);
  }

  /** Rewrites the tokens in place: the writing never overtakes the reading. */
  merge(): Uint32Array {
    const { finder } = this;
    const { tokens, words } = this.shard;
    const bytes = new Uint8Array(tokens.buffer, tokens.byteOffset, tokens.byteLength);
    const roles = this.roles();
    const merges = (at: number) =>
      tokens[at] >= FIRST_TYPE && finder.find(words[tokens[at - 1]], words[tokens[at]]) >= 0;
    let size = 0;
    let copied = 0;
    for (let at = 1; (at = nextCandidate(tokens, roles, at)) < tokens.length; at++) {
      const start = at - 1;
      while (merges(at)) at++;
      if (at === start + 1) continue;
      this.runs.reserve(1, 4 * (at - start));
      const type = this.firstNew + this.runs.intern(bytes, 4 * start, 4 * at);
      if (type === this.strings.size) this.join(start, at);
      size = moveTokens(tokens, copied, start, size);
      tokens[size++] = type;
      copied = at;
    }
    return tokens.subarray(0, moveTokens(tokens, copied, tokens.length, size));
  }

  /** For each type, on which sides of a rule it stands. */
  private roles(): Uint8Array {
    const { left, right } = this.rules;
    const ofWord = new Uint8Array(1 + [...left, ...right].reduce((a, b) => Math.max(a, b), 0));
    for (const word of left) ofWord[word] |= STARTS_RULE;
    for (const word of right) ofWord[word] |= ENDS_RULE;
    const { words } = this.shard;
    const roles = new Uint8Array(words.length);
    for (let type = FIRST_TYPE; type < words.length; type++) {
      if (words[type] < ofWord.length) roles[type] = ofWord[words[type]];
    }
    return roles;
  }

  private join(start: number, end: number): void {
    const { tokens, words } = this.shard;
    const { types, strings } = this;
    let weakest = Infinity;
    strings.appendFrom(types, tokens[start]);
    for (let i = start + 1; i < end; i++) {
      const left = tokens[i - 1];
      const right = tokens[i];
      weakest = Math.min(weakest, this.rules.score[this.finder.find(words[left], words[right])]);
      if (needsSpace(types, left, right)) strings.append(SPACE, 0, 1);
      strings.appendFrom(types, right);
    }
    const type = strings.close();
    this.rounds = withRoom(this.rounds, type + 1);
    this.scores = withRoom(this.scores, type + 1);
    this.rounds[type] = this.round;
    this.scores[type] = weakest;
  }
}

/** The first token from `at` on that might merge with the one before it. */
function nextCandidate(tokens: Uint32Array, roles: Uint8Array, at: number): number {
  for (let before = at <= tokens.length ? roles[tokens[at - 1]] : 0; at < tokens.length; at++) {
    const role = roles[tokens[at]];
    if (before & STARTS_RULE & (role >> 1)) break;
    before = role;
  }
  return at;
}

function moveTokens(tokens: Uint32Array, start: number, end: number, to: number): number {
  if (end - start > 32) tokens.copyWithin(to, start, end);
  else for (let i = 0; i < end - start; i++) tokens[to + i] = tokens[start + i];
  return to + end - start;
}

/** Two non-Han words keep a space between them. */
export const needsSpace = ({ text, offsets }: Strings, left: number, right: number): boolean =>
  !isHanAt(text, offsets[right]) && !isHanBefore(text, offsets[left + 1]);
