import { foldText, type Fold } from '../shared/chinese/fold.ts';
import { Sense } from '../shared/chinese/lexicon.ts';
import type { NameCharacters } from '../shared/chinese/name-odds.ts';

/** The commonest in Taiwan and on the mainland. The dictionaries' names, of the famous, lack some. */
const COMMON_SURNAMES =
  '陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂江何蕭羅高潘簡朱鍾彭游詹胡施沈余盧梁趙顏柯翁魏孫戴范方宋鄧杜傅侯曹薛丁卓阮馬董溫唐藍石蔣古紀姚連馮歐程湯田康姜白汪鄒尤巫鐘黎涂凃龔嚴韓袁金童陸夏柳邵錢' +
  '肖于崔譚賈韋付孟熊秦尹閆段雷龍史陶賀顧毛郝';
/** In logs, the bounds of a surname's share. */
const SHARES = { leastOfCommon: -5.5, mostOfOther: -6.5, least: -10 };

/** In logs, each character's share of a text. */
function sharesOf(text: string): Record<string, number | undefined> {
  const counts = new Map<string, number>();
  for (const character of text) counts.set(character, (counts.get(character) ?? 0) + 1);
  return Object.fromEntries(
    Array.from(counts, ([one, count]) => [one, Number(Math.log(count / text.length).toFixed(2))]),
  );
}

/** Learns from the dictionaries' names of three characters. */
export function learnNameCharacters(
  rows: { word: string; tag: string }[],
  listedSurnames: Set<string>,
  senses: Map<string, Sense>,
  commonWords: string[],
  fold: Fold,
): NameCharacters {
  const common = new Set(COMMON_SURNAMES + foldText(fold, COMMON_SURNAMES));
  const isWord = (text: string) => senses.get(text) === Sense.Word;
  // The Taiwanese dictionary calls its names nouns, so those are taken that hold no word.
  const names = rows
    .filter(({ word }) => word.length === 3 && !isWord(word))
    .filter(({ word, tag }) =>
      tag === 'N'
        ? common.has(word[0]) && !isWord(word.slice(0, 2)) && !isWord(word.slice(1))
        : tag.startsWith('nr') && listedSurnames.has(word[0]),
    )
    .map(({ word }) => word);
  const firstsOf = (words: string[]) => sharesOf(words.map((word) => word[0]).join(''));
  const inNames = firstsOf(names);
  const inWords = firstsOf(commonWords.filter((word) => word.length > 1));

  const surnames = [...listedSurnames, ...common].map((surname) => {
    const found = inNames[surname] ?? SHARES.least;
    // A dictionary's conversion between scripts makes up surnames: 於 for 于.
    const counted = common.has(surname) ? found : Math.min(found, SHARES.mostOfOther);
    const share = Math.max(counted, common.has(surname) ? SHARES.leastOfCommon : SHARES.least);
    const lead = counted - (inWords[surname] ?? SHARES.least);
    return [surname, { share, lead: Math.max(0, lead) }] as const;
  });
  const doubles: NameCharacters['doubles'] = {};
  for (const [first, second] of listedSurnames)
    if (second) doubles[first] = (doubles[first] ?? '') + second;
  return {
    surnames: Object.fromEntries(surnames),
    doubles,
    given: sharesOf(names.map((name) => name.slice(1)).join('')),
  };
}
