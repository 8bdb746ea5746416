import { Kind, kindOf } from '../../chinese/character-kinds.ts';
import type { Vocabulary } from '../../corpus/vocabulary.ts';
import {
  EMPTY_HASH,
  extendHash,
  Field,
  fieldOf,
  isCommonWord,
  isGrammatical,
  levelOf,
  RANKED,
  Trait,
  useOf,
  type Lexicon,
} from './lexicon.ts';
import { ENTROPY_SCALE, Fact, factsAt, Side } from './neighbours.ts';
import type { Features } from './perceptron.ts';
import { PlainPhrases } from './plain-phrases.ts';
import { Spellings } from './spellings.ts';

// The evidence on one cut, in three blocks: the word before it, the word after it, and the two
// together. A word's block does not depend on the other word, so it is weighed only once.

export const WORD_FEATURES = 286;
export const PAIR_BLOCK = 1 + 2 * WORD_FEATURES;

/** How plainly a token is a word, on its text alone. */
export const enum Plainness {
  Doubtful = 1,
  FunctionWord = 3,
  CommonWord = 4,
  NotHan = 16,
}

/** Brings levels and logarithms to about 1. */
const LEVEL = 1 / 8;
const LOG = 1 / 5;

export class CutFeatures {
  readonly spellings: Spellings;
  readonly phrases: PlainPhrases;

  constructor(
    readonly vocabulary: Vocabulary,
    private readonly sides: Float64Array,
    readonly corpusWords: number,
    private readonly lexicon: Lexicon,
  ) {
    this.spellings = new Spellings(vocabulary, lexicon);
    this.phrases = new PlainPhrases(this.spellings, lexicon);
  }

  plainnessOf(word: number): Plainness {
    const length = this.spellings.lengthOf(word);
    if (length === 0) return Plainness.NotHan;
    const entry = this.lexicon.entry(this.spellings.hashes[word]);
    if (length > 1) return isCommonWord(entry) ? Plainness.CommonWord : Plainness.Doubtful;
    return isGrammatical(entry) ? Plainness.FunctionWord : Plainness.Doubtful;
  }

  /** Describes a Han word that has the cut on this side of it. */
  word(features: Features, word: number, side: Side): void {
    const { lexicon, spellings } = this;
    const { codes, starts, hashes } = spellings;
    const start = starts[word];
    const end = starts[word + 1];
    const length = end - start;
    const near = side === Side.After ? end - 1 : start;
    const far = codes[start + end - 1 - near];
    const entry = lexicon.entry(hashes[word]);
    features.next = 1 + side * WORD_FEATURES;
    features.choose(Math.min(length, 4), 4);
    features.choose(length === 1 ? lexicon.trait(far, Trait.Rank) : 0, RANKED);
    features.put(Number(kindOf(codes[near]) === Kind.Numeral));
    features.put(Number(kindOf(codes[near]) === Kind.Numeral && kindOf(far) === Kind.Numeral));
    features.put(length === 1 ? Math.sqrt(lexicon.trait(far, Trait.Classifier)) / 2 : 0);
    features.choose(fieldOf(entry, Field.TaiwanTag), 15);
    features.choose(fieldOf(entry, Field.MainlandTag), 15);
    features.choose(useOf(entry) === 0 ? 3 : fieldOf(entry, Field.Headword), 3);
    features.put(LEVEL * fieldOf(entry, Field.Taiwan));
    features.put(LEVEL * fieldOf(entry, Field.Mainland));
    features.put(LEVEL * fieldOf(entry, Field.HolderUse));

    // What would be left of the word if the cut moved by one character.
    const rest = length === 1 ? 0 : lexicon.entryOf(codes, start + 1 - side, end - side);
    features.put(LEVEL * useOf(rest));
    features.put(Math.sign(fieldOf(rest, Field.Headword)));
    features.put(length === 1 ? 0 : LEVEL * lexicon.trait(far, Trait.Surname));
    features.put(length === 1 ? 0 : LEVEL * lexicon.trait(far, Trait.GivenName));
    features.put(length === 1 ? 0 : LEVEL * lexicon.trait(far, Trait.Transliterated));
    features.put(length === 1 ? 0 : LEVEL * lexicon.trait(far, Trait.Bound));

    const next = features.next;
    this.character(features, near, length === 1 ? next : next + 13);
    features.next = next + 26;
    this.use(features, word, side, entry);
  }

  /** The character at the cut. It is weighed apart when it is the whole word. */
  private character(features: Features, at: number, row: number): void {
    const { lexicon, spellings } = this;
    const code = spellings.codes[at];
    const hash = extendHash(EMPTY_HASH, spellings.codes, at, at + 1);
    const entry = lexicon.entry(hash);
    const alone = (spellings.countOf(hash) + 0.5) / (spellings.characterCounts[code] + 1);
    features.next = row;
    for (let trait = Trait.First; trait <= Trait.Bound; trait++)
      features.put(LEVEL * (lexicon.trait(code, trait) - (trait === Trait.Bound ? 14 : 5)));
    features.put(LEVEL * (fieldOf(entry, Field.Taiwan) - 8));
    features.put(LEVEL * (fieldOf(entry, Field.Mainland) - 10));
    features.put(alone);
    features.put(LOG * Math.log(alone));
  }

  /** How the corpus uses the word. */
  private use(features: Features, word: number, side: Side, entry: number): void {
    const count = this.vocabulary.counts[word];
    const surprise = Math.log((count * 6e7) / this.corpusWords) - Math.LN2 * useOf(entry);
    features.put(1 / count);
    features.put(LOG * Math.log(count));
    features.put(count < 3 ? 0 : LOG * surprise);
    this.neighbours(features, word, side);
    this.neighbours(features, word, 1 - side);
  }

  private neighbours(features: Features, word: number, side: Side): void {
    const { sides, vocabulary } = this;
    const at = factsAt(word, side);
    const count = vocabulary.counts[word];
    const paired = (side === Side.After ? vocabulary.asLeft : vocabulary.asRight)[word];
    // Each edge of a clause counts as a neighbour like no other.
    const entropy = Math.log(count) - sides[at + Fact.Concentration] / ENTROPY_SCALE / count;
    features.put(2 * LOG * entropy);
    features.put(LOG * Math.log(1 + sides[at + Fact.Variety]));
    features.put(Math.max(0, sides[at + Fact.TopCount] - 1) / count);
    features.put((count - paired) / (count + 1));
  }

  /** Describes two Han words side by side. `count` is 0 for a pair too rare to be listed. */
  pair(features: Features, left: number, right: number, count: number): void {
    const { lexicon, spellings } = this;
    const { codes, starts, hashes } = spellings;
    const end = starts[left + 1];
    const start = starts[right];
    const leftLength = end - starts[left];
    const rightLength = starts[right + 1] - start;
    const joined = extendHash(hashes[left], codes, start, start + rightLength);
    // No longer text that straddles the cut is known unless the two characters at it are.
    const two = extendHash(extendHash(EMPTY_HASH, codes, end - 1, end), codes, start, start + 1);
    const atCut = lexicon.entry(two);
    const whole = atCut === 0 || joined === two ? atCut : lexicon.entry(joined);
    features.next = PAIR_BLOCK;
    features.choose(3 * Math.min(leftLength, 3) + Math.min(rightLength, 3) - 3, 9);
    features.put(LEVEL * levelOf(Math.min(spellings.countOf(joined), 1 << 20)));
    features.choose(fieldOf(whole, Field.MainlandTag), 15);
    features.choose(fieldOf(whole, Field.TaiwanTag), 15);
    putEntry(features, whole);

    // The shorter texts that straddle the cut.
    const lastTwo = leftLength > 1 ? extendHash(EMPTY_HASH, codes, end - 2, end) : 0;
    const straddling = leftLength + rightLength > 2 ? atCut : 0;
    const longer = leftLength + rightLength > 3 && straddling !== 0;
    putEntry(features, straddling);
    putEntry(
      features,
      longer && leftLength > 1 ? lexicon.entry(extendHash(lastTwo, codes, start, start + 1)) : 0,
    );
    putEntry(
      features,
      longer && rightLength > 1 ? lexicon.entry(extendHash(two, codes, start + 1, start + 2)) : 0,
    );
    this.association(features, left, right, count);
  }

  private association(features: Features, left: number, right: number, count: number): void {
    const leftCount = this.vocabulary.counts[left];
    const rightCount = this.vocabulary.counts[right];
    const mi = Math.log((count * this.corpusWords) / (leftCount * rightCount));
    const repeats = Math.max(0, count - 1);
    features.put(count === 0 ? 0 : LOG * Math.log(count));
    features.put(count === 0 ? 0 : LOG * mi);
    features.put(Math.sqrt(repeats / leftCount));
    features.put(Math.sqrt(repeats / rightCount));
    features.put(Number(left === right));
  }
}

function putEntry(features: Features, entry: number): void {
  if (entry === 0) {
    features.next += 8;
    return;
  }
  features.put(Math.sign(fieldOf(entry, Field.Taiwan)));
  features.put(LEVEL * fieldOf(entry, Field.Taiwan));
  features.put(LEVEL * fieldOf(entry, Field.Mainland));
  features.choose(fieldOf(entry, Field.Headword), 2);
  features.put(LEVEL * fieldOf(entry, Field.Holders));
  features.put(LEVEL * fieldOf(entry, Field.HolderUse));
  features.put(2 * LEVEL * fieldOf(entry, Field.HeadwordHolders));
}
