import { isHan } from '../../chinese/characters.ts';
import { isName, namesIn, type IsRare } from './names.ts';
import { CLOSED_WORD_CLASSES, factsOf, halvesOf, type WordClass } from './word-facts.ts';

/** A longer word is taken for a noun unless it is listed, which keeps the list short. */
export const LONGEST_NOUN = 3;

const NUMERAL = '〇零一二三四五六七八九十廿卅百千萬万億亿兩两壹貳贰參叁肆伍陸陆柒捌玖拾佰仟';
const UNIT =
  '年度?|[個个]?月份?|分[鐘钟]?|小[時时]|[日號号時时秒點点元圓圆角條条項项款目頁页段巷弄樓楼歲岁天週周次個个]';
const COUNTED = new RegExp(
  `^第?[${NUMERAL}]+[餘余多]?(${UNIT})?$|^[${NUMERAL}]+人$|[${NUMERAL}]{3}|[\\p{Nd}\\p{No}]`,
  'u',
);
const MASKED = /○|〇〇|\p{sc=Han}([ＯOＸXx])\1|^.某某?$/u;
/** Segmenters join such words to their neighbours: 這是, 我要, 鄉民們. */
const GRAMMATICAL = /^[我你妳她這这那哪很怎某每誰谁]|[是了嗎吗們们麼么]$|^[^目標标]的$/;

export function classOf(word: string): WordClass {
  if (MASKED.test(word)) return 'person';
  if (COUNTED.test(word)) return 'number';
  const { wordClass } = factsOf(word);
  if (CLOSED_WORD_CLASSES.includes(wordClass)) return wordClass;
  // A segmenter may join a name and its neighbour into one unknown word.
  const mayWrap = wordClass === 'unknown' && word.length >= 4 && word.length <= 8;
  if (isName(word) || (mayWrap && namesIn(word).length > 0)) return 'person';
  if (word.length <= 4 && GRAMMATICAL.test(word)) return 'function';
  if (wordClass !== 'unknown') return wordClass;
  if (!isHan(word)) return 'foreign';
  const isPhrase = halvesOf(word).some((halves) =>
    halves.some((half) => half.wordClass === 'function' || half.wordClass === 'bound'),
  );
  if (isPhrase) return 'bound';
  return word.length > LONGEST_NOUN ? 'noun' : 'unknown';
}

export const holdsName = (words: readonly string[], isRare?: IsRare): boolean =>
  words.some(isName) || namesIn(words.join(''), isRare).length > 0;
