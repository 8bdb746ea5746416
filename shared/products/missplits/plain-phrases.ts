import {
  extendHash,
  Field,
  fieldOf,
  isCommonSurname,
  isCommonWord,
  TaiwanTag,
  Trait,
  type Lexicon,
} from './lexicon.ts';
import type { Spellings } from './spellings.ts';

// Grammar makes two words of 林 老師, 九十五 年, 封 信 and 強制 執行, however much they depend on each
// other. To the network they look just like a name or a word in pieces.

const TITLES = `先生 小姐 太太 女士 同學 老師 教授 醫生 醫師 律師 法官 主任 經理 老闆 校長 院長 部長 市長
  議員 委員 總統 主席 導演 作家 叔叔 阿姨 伯伯 爺爺 奶奶 爸爸 媽媽 大哥 大姐 學長 學姊`;
const UNITS = '年 日 天 元 歲 次 小時 分鐘';
const COUNTERS = '幾 這 那 哪 某';
const NUMERALS = '〇零一二三四五六七八九十百千萬兩壹貳參肆伍陸柒捌玖拾佰仟';
/** As `levelOf`: CC-CEDICT names it as the classifier of this many nouns. */
const COMMON_CLASSIFIER = 3;

const [TITLED, MEASURED, COUNTED, COMPOUND] = [1, 2, 4, 8];

/** A phrase is plain if its first word `opens` a kind of phrase that its second `closes`. */
export class PlainPhrases {
  private readonly openers: Map<number, number>;
  private readonly closers: Map<number, number>;
  private readonly numerals: Set<number>;

  constructor(
    private readonly spellings: Spellings,
    private readonly lexicon: Lexicon,
  ) {
    this.numerals = new Set(lexicon.codesOf(NUMERALS));
    const byHash = (words: string, kind: number) =>
      words.split(/\s+/).map((word) => [lexicon.hashOf(word), kind] as const);
    this.openers = new Map(byHash(COUNTERS, MEASURED));
    this.closers = new Map([...byHash(TITLES, TITLED), ...byHash(UNITS, MEASURED)]);
  }

  has(left: number, right: number): boolean {
    const { codes, starts, hashes } = this.spellings;
    const whole = this.lexicon.entry(
      extendHash(hashes[left], codes, starts[right], starts[right + 1]),
    );
    // A phrase may have become a name, or if it is short, a word in its own right: 萬歲, 十分.
    const headword = fieldOf(whole, Field.Headword);
    if (headword === 2 || (headword === 1 && this.spellings.lengthOf(left) === 1)) return false;
    const tag: TaiwanTag = fieldOf(whole, Field.TaiwanTag);
    return tag === TaiwanTag.Counted || (this.opens(left) & this.closes(right)) !== 0;
  }

  private opens(word: number): number {
    const { codes, starts, hashes } = this.spellings;
    let at = starts[word];
    while (at < starts[word + 1] && this.numerals.has(codes[at])) at++;
    if (at === starts[word + 1]) return MEASURED;
    if (this.spellings.lengthOf(word) > 1) return this.compounds(word);
    if (isCommonSurname(this.lexicon, codes[at])) return TITLED;
    return this.openers.get(hashes[word]) ?? (this.isClassifier(word) ? COUNTED : 0);
  }

  private closes(word: number): number {
    const hash = this.spellings.hashes[word];
    const entry = this.lexicon.entry(hash);
    const tag: TaiwanTag =
      fieldOf(entry, Field.Headword) === 1 ? fieldOf(entry, Field.TaiwanTag) : 0;
    return (
      (this.closers.get(hash) ?? 0) |
      this.compounds(word) |
      (this.isClassifier(word) ? MEASURED : 0) |
      (tag === TaiwanTag.Noun && this.spellings.lengthOf(word) > 1 ? COUNTED : 0)
    );
  }

  private compounds(word: number): number {
    const entry = this.lexicon.entry(this.spellings.hashes[word]);
    return this.spellings.lengthOf(word) > 1 && isCommonWord(entry) ? COMPOUND : 0;
  }

  private isClassifier(word: number): boolean {
    const { spellings } = this;
    const first = spellings.codes[spellings.starts[word]];
    return (
      spellings.lengthOf(word) === 1 &&
      this.lexicon.trait(first, Trait.Classifier) >= COMMON_CLASSIFIER
    );
  }
}
