import { NameShape } from './name-shape.ts';
import { CLOSED_WORD_CLASSES, factsOf, packagedNameShapes } from './word-facts.ts';

/** What follows a surname in a nickname or a news report: 王董, 李姓, 陳男. */
const TITLED = /^.([姓氏嫌男女董總总導导神粉哥姐姊P]|先生|小姐|太太)$/;
/** A surname so typical that, as a word by itself, it is nearly always one. */
const TYPICAL_SURNAME = 2.5;
const TYPICAL_GIVEN_NAME = 3.5;
/** What it takes to be a name although it holds a word, as 權利金 and 陳述人 do. */
const MARGIN_OVER_A_WORD = 3;

let loaded: NameShape | undefined;
export const nameShape = () => (loaded ??= new NameShape(packagedNameShapes()));

/** Whether a word, by itself, is a name, a surname or a given name. */
export const isName = (word: string): boolean =>
  isFullName(word) || nameShape().asSurname(word) >= TYPICAL_SURNAME || isGivenName(word);

export const isTitled = (text: string): boolean =>
  TITLED.test(text) && nameShape().asSurname(text[0]) >= TYPICAL_SURNAME / 2;

function isGivenName(word: string): boolean {
  if (word.length !== 2) return false;
  const { wordClass, defined } = factsOf(word);
  if (defined || wordClass === 'verb' || CLOSED_WORD_CLASSES.includes(wordClass)) return false;
  return word[0] === '阿' || nameShape().asGivenName(word) >= TYPICAL_GIVEN_NAME;
}

function isFullName(word: string): boolean {
  const { wordClass, defined } = factsOf(word);
  if (wordClass === 'person') return true;
  if (defined || word.length < 2 || word.length > 4) return false;
  if (isTitled(word)) return true;
  const margin = nameShape().margin(word);
  if (margin < 0) return false;
  const holdsWord = factsOf(word.slice(0, 2)).defined || factsOf(word.slice(-2)).defined;
  return !holdsWord || margin >= MARGIN_OVER_A_WORD;
}
